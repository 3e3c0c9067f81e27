#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/error.hpp>
#include <gromlet/graph.hpp>
#include <gromlet/graph_details.hpp>
#include <gromlet/random.hpp>
#include <gromlet/words.hpp>
#include <numeric>
#include <set>

namespace gromlet {
namespace {

void sort_by_node(std::vector<Entry>& entries) {
  std::ranges::sort(entries, {},
                    [](const Entry& entry) { return std::pair(entry.row, entry.column); });
}

void require_usable(const Graph& graph, Index node, const char* what,
                    std::span<const double> values) {
  for (const double value : values) {
    if (!(std::abs(value) <= Graph::kLargestValue)) {
      throw InputError(fmt::format(
          "graph {}, node {}: {} is {}; replace it with a finite number below {}",
          in_quotes(graph.id), in_quotes(graph.node_id(node)), what, value, Graph::kLargestValue));
    }
  }
}

void rescale_masses(Graph& graph) {
  // Summed in sorted order, so that node numbering cannot change the last digit.
  std::vector<double> sorted = graph.mass;
  std::ranges::sort(sorted);
  if (sorted.front() < 0) {
    const Index node = std::ranges::min_element(graph.mass) - graph.mass.begin();
    throw InputError(fmt::format("graph {}, node {}: the mass is {}, but masses cannot be negative",
                                 in_quotes(graph.id), in_quotes(graph.node_id(node)), sorted[0]));
  }
  if (sorted.back() == 0) {
    throw InputError(fmt::format(
        "graph {}: every node has the mass 0; at least one must be above 0", in_quotes(graph.id)));
  }
  const double total = std::accumulate(sorted.begin(), sorted.end(), 0.0);
  for (double& mass : graph.mass) {
    mass /= total;
  }
  if (sorted.front() == sorted.back()) {
    graph.mass.clear();
  }
}

template <class T>
std::vector<T> reordered(const std::vector<T>& items, std::span<const int> order) {
  std::vector<T> result;
  for (Index i = 0; i < std::ssize(items); ++i) {
    result.push_back(items[order[i]]);
  }
  return result;
}

Matrix reordered(const Matrix& rows, std::span<const int> order) {
  Matrix result(rows.rows(), rows.columns());
  for (Index i = 0; i < rows.rows(); ++i) {
    std::ranges::copy(rows.row(order[i]), result.row(i).begin());
  }
  return result;
}

}  // namespace

void Features::append_dense(const Matrix& block) {
  Matrix wider(block.rows(), dense.columns() + block.columns());
  for (Index node = 0; node < block.rows(); ++node) {
    if (!dense.empty()) {
      std::ranges::copy(dense.row(node), wider.row(node).begin());
    }
    std::ranges::copy(block.row(node), wider.row(node).begin() + dense.columns());
  }
  dense = std::move(wider);
}

void Features::append_indicators(std::span<const Entry> block, Index width) {
  Index next_unseen = kFirstUnseenColumn;
  for (const Entry& entry : indicators) {
    next_unseen = std::max<Index>(next_unseen, entry.column + 1);
  }
  indicators.reserve(indicators.size() + block.size());
  for (const Entry& entry : block) {
    const Index column = entry.column < width ? indicator_columns + entry.column
                                              : next_unseen + entry.column - width;
    indicators.push_back({entry.row, static_cast<int>(column), entry.value});
  }
  indicator_columns += width;
  sort_by_node(indicators);
}

std::string Graph::node_id(Index node) const {
  return node_ids.empty() ? std::to_string(first_node_id + node) : node_ids[node];
}

std::vector<double> Graph::masses() const {
  constexpr double kNegligibleMass = 1e-14;
  std::vector<double> positive = mass.empty() ? std::vector<double>(nodes(), 1.0 / nodes()) : mass;
  std::ranges::replace(positive, 0.0, kNegligibleMass);
  return positive;
}

void normalize(Graph& graph) {
  const Index nodes = graph.nodes();
  if (nodes == 0) {
    throw InputError(
        fmt::format("graph {} has no nodes; remove it from the data", in_quotes(graph.id)));
  }
  const auto covers = [&](Index size) { return size == 0 || size == nodes; };
  if (!covers(std::ssize(graph.mass)) || !covers(graph.attributes.rows()) ||
      !covers(std::ssize(graph.node_ids)) ||
      !std::ranges::all_of(graph.labels, [&](auto& each) { return std::ssize(each) == nodes; })) {
    throw InputError(
        fmt::format("graph {}: labels, attributes, masses and node ids must each "
                    "cover all of its {} nodes",
                    in_quotes(graph.id), nodes));
  }
  for (Index node = 0; node < nodes; ++node) {
    require_usable(graph, node, "an edge weight", graph.adjacency.weights(node));
    if (!graph.attributes.empty()) {
      require_usable(graph, node, "an attribute", graph.attributes.row(node));
    }
    if (!graph.mass.empty()) {
      require_usable(graph, node, "the mass", {&graph.mass[node], 1});
    }
  }
  if (!graph.mass.empty()) {
    rescale_masses(graph);
  }
  if (graph.details) {
    graph.details->require_valid(graph);
  }
}

Graph renumbered(const Graph& graph, std::span<const int> order) {
  std::vector<int> position(order.size());
  for (int node = 0; node < graph.nodes(); ++node) {
    position[order[node]] = node;
  }
  Graph result = graph;
  result.adjacency = graph.adjacency.renumbered(order, position);
  result.mass = reordered(graph.mass, order);
  result.node_ids = reordered(graph.node_ids, order);
  for (auto& column : result.labels) {
    column = reordered(column, order);
  }
  result.attributes = reordered(graph.attributes, order);
  result.features.dense = reordered(graph.features.dense, order);
  for (Entry& entry : result.features.indicators) {
    entry.row = position[entry.row];
  }
  sort_by_node(result.features.indicators);
  if (graph.details) {
    result.edit_details().renumber(order, position);
  }
  return result;
}

Matrix written_out_features(const Graph& graph) {
  const Features& features = graph.features;
  Matrix rows(graph.nodes(), features.columns());
  for (Index node = 0; node < features.dense.rows(); ++node) {
    std::ranges::copy(features.dense.row(node), rows.row(node).begin());
  }
  for (const auto& [node, column, value] : features.indicators) {
    if (column < features.indicator_columns) {
      rows(node, features.dense.columns() + column) = value;
    }
  }
  return rows;
}

std::vector<std::string> distinct_classes(std::span<const Graph> graphs) {
  std::set<std::string> seen;
  for (const Graph& graph : graphs) {
    if (graph.graph_class) {
      seen.insert(*graph.graph_class);
    }
  }
  std::vector<std::string> classes(seen.begin(), seen.end());
  std::ranges::sort(classes, natural_less);
  return classes;
}

GraphStream::~GraphStream() = default;

void GraphStream::for_each_shuffled_batch(Index batch_size, unsigned long /*seed*/,
                                          const Visitor& visit) const {
  for_each_batch(batch_size, visit);
}

void GraphStream::for_each(const std::function<void(const Graph&)>& visit) const {
  for_each_batch(kDefaultBatch,
                 [&](std::span<const Graph> batch) { std::ranges::for_each(batch, visit); });
}

void GraphSpan::for_each_batch(Index batch_size, const Visitor& visit) const {
  for (Index first = 0; first < size(); first += batch_size) {
    visit(graphs_.subspan(first, std::min(batch_size, size() - first)));
  }
}

void GraphSpan::for_each_shuffled_batch(Index batch_size, unsigned long seed,
                                        const Visitor& visit) const {
  const std::vector<int> order = Random(seed).permutation(size());
  std::vector<Graph> batch;
  for (Index first = 0; first < size(); first += batch_size) {
    batch.resize(std::min(batch_size, size() - first));
    for (Index i = 0; i < std::ssize(batch); ++i) {
      batch[i] = graphs_[order[first + i]];
    }
    visit(batch);
  }
}

}  // namespace gromlet
