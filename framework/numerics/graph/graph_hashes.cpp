#include <bit>
#include <gromlet/graph_details.hpp>
#include <gromlet/numerics/graph_hashes.hpp>
#include <gromlet/random.hpp>

#include "core/hash.hpp"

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

/// It equals refined_hashes() where the edges have no labels and each runs both ways.
std::vector<Hash> refined_along(const EdgeTable& table, std::span<const Hash> labels,
                                std::span<const Hash> hashes) {
  std::vector<Hash> outgoing(hashes.size());
  std::vector<Hash> incoming(hashes.size());
  const auto add_arc = [&](int from, int to, Hash label) {
    outgoing[from] += mix(label, hashes[to]);
    incoming[to] += mix(label, hashes[from]);
  };
  for (std::size_t edge = 0; edge < table.edges.size(); ++edge) {
    const auto& [from, to, weight] = table.edges[edge];
    if (weight == 0) {
      continue;
    }
    add_arc(from, to, labels[edge]);
    if (!table.directed && from != to) {
      add_arc(to, from, labels[edge]);
    }
  }
  std::vector<Hash> refined(hashes.size());
  for (std::size_t node = 0; node < hashes.size(); ++node) {
    refined[node] = mix(hashes[node], outgoing[node]);
    if (incoming[node] != outgoing[node]) {
      refined[node] = mix(refined[node], incoming[node]);
    }
  }
  return refined;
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

std::vector<Hash> edge_label_hashes(const EdgeTable& table) {
  std::vector<Hash> hashes(table.edges.size(), 1);
  for (const auto& column : table.labels) {
    for (std::size_t edge = 0; edge < hashes.size(); ++edge) {
      hashes[edge] = mix(hashes[edge], column[edge]);
    }
  }
  return hashes;
}

std::vector<std::vector<Hash>> refinement_rounds(const Graph& graph, GraphParts parts,
                                                 std::vector<Hash> start, int iterations) {
  std::vector<std::vector<Hash>> rounds;
  rounds.push_back(std::move(start));
  const bool is_plain = !(graph.parts() & parts).of_edges();
  const EdgeTable table = is_plain ? EdgeTable() : graph.edge_table(parts);
  const std::vector<Hash> labels = edge_label_hashes(table);
  for (int round = 0; round < iterations; ++round) {
    rounds.push_back(is_plain ? refined_hashes(graph.adjacency, rounds.back())
                              : refined_along(table, labels, rounds.back()));
  }
  return rounds;
}

Hash fingerprint(const Graph& graph) {
  std::vector<Hash> rows = row_hashes(graph.features);
  rows.resize(graph.nodes());  // A graph that has been through no feature step has none.
  Hash hash = mix(graph.nodes(), graph.mass);
  if (graph.parts().without({.responses = true}).any()) {
    hash += graph.details->fingerprint();
  }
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

Hash fingerprint_with_fields(const Graph& graph) {
  Hash hash = hash_array(fingerprint(graph), graph.attributes.values());
  for (const auto& column : graph.labels) {
    for (const std::string& label : column) {
      hash = hash_text(hash, label);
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
