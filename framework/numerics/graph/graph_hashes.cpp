#include <bit>
#include <gromlet/numerics/graph_hashes.hpp>
#include <gromlet/random.hpp>

namespace gromlet {
namespace {

std::vector<Hash> hash_rows(const Features& features, bool with_dense) {
  std::vector<Hash> hashes(features.dense.rows());
  if (with_dense) {
    for (Index node = 0; node < std::ssize(hashes); ++node) {
      hashes[node] = mix(0, features.dense.row(node));
    }
  }
  for (const auto& [node, column, value] : features.indicators) {
    hashes[node] = mix(mix(hashes[node], column), std::bit_cast<Hash>(value));
  }
  return hashes;
}

}  // namespace

std::vector<Hash> row_hashes(const Features& features) { return hash_rows(features, true); }

std::vector<Hash> label_hashes(const Features& features) {
  return hash_rows(features, features.indicator_columns == 0);
}

std::vector<Hash> refined_hashes(const Adjacency& adjacency, std::span<const Hash> hashes) {
  std::vector<Hash> refined(hashes.size());
  for (Index node = 0; node < adjacency.nodes(); ++node) {
    Hash multiset = 0;  // A sum ignores the order.
    for (Index at = 0; at < adjacency.degree(node); ++at) {
      if (adjacency.weights(node)[at] != 0) {
        multiset += mix(1, hashes[adjacency.neighbors(node)[at]]);
      }
    }
    refined[node] = mix(hashes[node], multiset);
  }
  return refined;
}

Hash fingerprint(const Graph& graph) {
  std::vector<Hash> rows = row_hashes(graph.features);
  rows.resize(graph.nodes());  // A graph that has been through no feature step has none.
  Hash hash = mix(graph.nodes(), graph.mass);
  // A sum of independent terms is quicker than a chain.
  for (Index node = 0; node < graph.nodes(); ++node) {
    const Hash row = mix(node, rows[node]);
    const auto neighbors = graph.adjacency.neighbors(node);
    const auto weights = graph.adjacency.weights(node);
    hash += row;
    for (std::size_t at = 0; at < neighbors.size() && neighbors[at] < node; ++at) {
      hash += mix(mix(row, neighbors[at]), std::bit_cast<Hash>(weights[at]));
    }
  }
  return hash;
}

KnownGraphs::KnownGraphs(std::span<const Graph> graphs) {
  for (Index i = 0; i < std::ssize(graphs); ++i) {
    positions_.emplace(fingerprint(graphs[i]), i);
  }
}

std::optional<Index> KnownGraphs::find(const Graph& graph) const {
  if (positions_.empty()) {
    return std::nullopt;
  }
  const auto found = positions_.find(fingerprint(graph));
  return found == positions_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace gromlet
