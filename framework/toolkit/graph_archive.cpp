#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <gromlet/toolkit/graph_archive.hpp>
#include <gromlet/words.hpp>
#include <limits>
#include <numeric>

#include "toolkit/details_archive.hpp"

namespace gromlet {
namespace {

using StoredEntry = std::array<double, 4>;  // Graph, node, node or column, value.

StoredEntry stored_entry(Index graph, int row, int column, double value) {
  return {static_cast<double>(graph), static_cast<double>(row), static_cast<double>(column), value};
}

/// Each graph's rows of the table `name`.
std::vector<std::vector<Entry>> load_entries(const Archive& saved, const std::string& name,
                                             std::span<const Graph> graphs) {
  const Matrix table = saved.matrix(name, Archive::kAnySize, 4);
  std::vector<std::vector<Entry>> entries(graphs.size());
  for (Index i = 0; i < table.rows(); ++i) {
    const Index graph = stored_index(table(i, 0), std::ssize(graphs));
    const Index node = stored_index(table(i, 1), graphs[graph].features.dense.rows());
    const Index column = stored_index(table(i, 2), std::numeric_limits<int>::max());
    entries[graph].push_back({static_cast<int>(node), static_cast<int>(column), table(i, 3)});
  }
  return entries;
}

void require_valid_indicators(const Features& features) {
  std::pair previous(-1, -1);
  for (const auto& [node, column, value] : features.indicators) {
    Archive::require(previous < std::pair(node, column) && (column < features.indicator_columns ||
                                                            column >= Features::kFirstUnseenColumn),
                     "its labels are out of order or range");
    previous = {node, column};
  }
}

}  // namespace

Index stored_index(double value, Index end) {
  if (!(value >= 0 && value < static_cast<double>(end) && value == std::floor(value))) {
    Archive::require(false, fmt::format("{} is not a whole number below {}", value, end));
  }
  return static_cast<Index>(value);
}

FeatureShape::FeatureShape(const Archive& saved) {
  const std::vector<double>& counts = saved.vector("feature_columns", 2);
  dense = stored_index(counts[0], Features::kFirstUnseenColumn);
  indicators = stored_index(counts[1], Features::kFirstUnseenColumn);
}

void FeatureShape::save(Archive& archive) const {
  archive.put_vector("feature_columns",
                     std::array{static_cast<double>(dense), static_cast<double>(indicators)});
}

void FeatureShape::require(std::span<const Graph> graphs) const {
  for (const Graph& graph : graphs) {
    if (const FeatureShape given(graph.features);
        given.dense != dense || given.indicators != indicators) {
      throw InputError(fmt::format(
          "graph {} has {} numeric and {} one-hot feature columns, but the model was fitted on {} "
          "and {}; give it data like the training data",
          in_quotes(graph.id), given.dense, given.indicators, dense, indicators));
    }
  }
}

Archive save_graphs(std::span<const Graph> graphs) {
  const FeatureShape shape(graphs.front().features);
  std::vector<double> sizes;
  std::vector<double> masses;
  Matrix dense(0, shape.dense);
  Matrix edges(0, 4);
  Matrix indicators(0, 4);
  for (Index i = 0; i < std::ssize(graphs); ++i) {
    const Graph& graph = graphs[i];
    sizes.push_back(graph.nodes());
    for (Index node = 0; node < graph.nodes(); ++node) {
      dense.append_row(graph.features.dense.row(node));
      masses.push_back(graph.mass.empty() ? 0 : graph.mass[node]);
    }
    for (const auto& [from, to, weight] : graph.adjacency.edges()) {
      edges.append_row(stored_entry(i, from, to, weight));
    }
    for (const auto& [node, column, value] : graph.features.indicators) {
      indicators.append_row(stored_entry(i, node, column, value));
    }
  }
  Archive saved;
  shape.save(saved);
  saved.put_vector("sizes", sizes);
  saved.put_vector("masses", masses);  // All 0 for a graph where they are uniform.
  saved.put_matrix("dense", dense);
  saved.put_matrix("edges", edges);
  saved.put_matrix("indicators", indicators);
  if (std::ranges::any_of(graphs, [](const Graph& graph) {
        return graph.parts().without({.responses = true}).any();
      })) {
    saved.put_part("details", save_graph_details(graphs));
  }
  return saved;
}

std::vector<Graph> load_graphs(const Archive& saved) {
  const FeatureShape shape(saved);
  const std::vector<double>& masses = saved.vector("masses");
  const Matrix dense = saved.matrix("dense", std::ssize(masses), shape.dense);
  std::vector<Graph> graphs;
  Index first = 0;
  for (const double size : saved.vector("sizes")) {
    const Index nodes = 1 + stored_index(size - 1, dense.rows() - first);
    Graph& graph = graphs.emplace_back();
    graph.id = fmt::format("{} of the model", graphs.size());
    graph.features = {Matrix(nodes, shape.dense), {}, shape.indicators};
    std::ranges::copy(dense.values().subspan(first * shape.dense, nodes * shape.dense),
                      graph.features.dense.data());
    if (const auto own = std::span(masses).subspan(first, nodes);
        std::ranges::count(own, 0.0) < nodes) {
      graph.mass.assign(own.begin(), own.end());
      Archive::require(std::ranges::min(graph.mass) >= 0, "a mass is negative");
      Archive::require(std::abs(std::reduce(graph.mass.begin(), graph.mass.end()) - 1) < 1e-9,
                       "a graph's masses do not sum to 1");
    }
    first += nodes;
  }
  Archive::require(first > 0 && first == dense.rows(), "its graphs' sizes do not add up");

  const auto links = load_entries(saved, "edges", graphs);
  const auto indicators = load_entries(saved, "indicators", graphs);
  for (Index i = 0; i < std::ssize(graphs); ++i) {
    const Index nodes = graphs[i].features.dense.rows();
    std::vector<Edge> edges;
    for (const auto& [from, to, weight] : links[i]) {
      edges.push_back({from, static_cast<int>(stored_index(to, nodes)), weight});
    }
    graphs[i].adjacency = Adjacency(nodes, edges);
    graphs[i].features.indicators = indicators[i];
    require_valid_indicators(graphs[i].features);
  }
  if (const Archive details = saved.part("details");
      details.has("integers") || details.has("numbers")) {
    load_graph_details(details, graphs);
  }
  return graphs;
}

}  // namespace gromlet
