#include "layer.hpp"

#include <algorithm>
#include <gromlet/graph_details.hpp>
#include <gromlet/numerics/simd.hpp>
#include <map>

namespace gromlet::fgw {
namespace {

std::vector<Entry> flipped(std::vector<Entry> entries) {
  for (Entry& entry : entries) {
    std::swap(entry.row, entry.column);
  }
  return entries;
}

/// In the order of nonzeros(Adjacency), so that arcs both ways equal an edge.
Layer layer_from(Index nodes, std::span<const Edge> edges, bool directed) {
  std::vector<Entry> entries;
  for (const auto& [from, to, weight] : edges) {
    if (weight != 0) {
      entries.push_back({from, to, weight});
      if (!directed && from != to) {
        entries.push_back({to, from, weight});
      }
    }
  }
  const auto place = [](const Entry& entry) { return std::pair(entry.column, entry.row); };
  std::ranges::sort(entries, {}, place);
  std::vector<Entry> mirror = flipped(entries);
  std::ranges::sort(mirror, {}, place);
  const bool is_symmetric = mirror == entries;
  return {nodes, std::move(entries), is_symmetric};
}

}  // namespace

Layer::Layer(Index nodes, std::vector<Entry> nonzeros, bool is_symmetric)
    : entries(std::move(nonzeros)) {
  if (3 * std::ssize(entries) > nodes * nodes) {
    dense.reset(nodes, nodes);
    simd::add(1, entries, dense);
  }
  if (!is_symmetric) {
    transposed = std::make_shared<Layer>(nodes, flipped(entries), true);
  }
}

void Layer::sort_by_value() {
  for (Layer* layer : {this, transposed.get()}) {
    if (layer != nullptr && !std::ranges::is_sorted(layer->entries, {}, &Entry::value)) {
      std::ranges::stable_sort(layer->entries, {}, &Entry::value);
    }
  }
}

void Layer::set_factor(std::span<const double> mass) {
  factor.emplace(entries, mass);
  if (transposed != nullptr) {
    transposed->set_factor(mass);
  }
}

void Layer::add_times(double scale, const PaddedMatrix& right, PaddedMatrix& result) const {
  if (dense.empty()) {
    simd::add_product(scale, entries, right, result);
  } else {
    simd::add_product(scale, simd::strided(dense), right.data(), result);
  }
}

const PaddedMatrix& Layer::matrix(Index nodes, PaddedMatrix& scratch) const {
  if (!dense.empty()) {
    return dense;
  }
  scratch.reset(nodes, nodes);
  simd::add(1, entries, scratch);
  return scratch;
}

std::vector<Entry> nonzeros(const Matrix& matrix) {
  // One spare, so that each can be written before it is known to count.
  std::vector<Entry> entries(matrix.values().size() - std::ranges::count(matrix.values(), 0.0) + 1);
  Entry* next = entries.data();
  for (int i = 0; i < matrix.rows(); ++i) {
    for (int j = 0; j < matrix.columns(); ++j) {
      *next = {i, j, matrix(i, j)};
      next += next->value != 0 ? 1 : 0;
    }
  }
  entries.pop_back();
  return entries;
}

std::vector<Entry> nonzeros(const Adjacency& adjacency) {
  std::vector<Entry> entries;
  entries.reserve(2 * adjacency.edge_count());
  for (int node = 0; node < adjacency.nodes(); ++node) {
    for (Index at = 0; at < adjacency.degree(node); ++at) {
      if (const double weight = adjacency.weights(node)[at]; weight != 0) {
        entries.push_back({adjacency.neighbors(node)[at], node, weight});
      }
    }
  }
  return entries;
}

Layer layer_of(const Matrix& matrix) {
  return {matrix.rows(), nonzeros(matrix), matrix.symmetric()};
}

Layer layer_of(const Graph& graph) {
  if (const GraphParts parts = graph.parts(); parts.arcs || parts.loops) {
    return layer_from(graph.nodes(), graph.details->edge_table->edges, parts.arcs);
  }
  return {graph.nodes(), nonzeros(graph.adjacency), true};
}

std::vector<Layer> layers_by_label(const Graph& graph) {
  const EdgeTable table = graph.edge_table();
  std::map<std::string, std::vector<Edge>> edges;
  for (std::size_t edge = 0; edge < table.edges.size(); ++edge) {
    if (table.edges[edge].weight != 0) {
      edges[table.joined_label(edge)].push_back(table.edges[edge]);
    }
  }
  std::vector<Layer> layers;
  layers.reserve(edges.size());
  for (const auto& [label, own] : edges) {
    layers.emplace_back(layer_from(graph.nodes(), own, table.directed)).label = label;
  }
  return layers;
}

}  // namespace gromlet::fgw
