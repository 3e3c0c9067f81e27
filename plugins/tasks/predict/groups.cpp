#include "groups.hpp"

#include <gromlet/graph_details.hpp>
#include <gromlet/numerics/graph_hashes.hpp>
#include <gromlet/random.hpp>
#include <numeric>

namespace gromlet::predict {
namespace {

/// Each node's number of neighbours in the scaffold; under 2 for those outside it.
std::vector<Index> scaffold_degrees(const Adjacency& adjacency) {
  std::vector<Index> degrees(adjacency.nodes());
  std::vector<Index> leaves;
  for (Index node = 0; node < adjacency.nodes(); ++node) {
    degrees[node] = adjacency.degree(node);
    if (degrees[node] == 1) {
      leaves.push_back(node);
    }
  }
  for (std::size_t next = 0; next < leaves.size(); ++next) {
    for (const int other : adjacency.neighbors(leaves[next])) {
      if (--degrees[other] == 1) {
        leaves.push_back(other);
      }
    }
  }
  return degrees;
}

Hash scaffold_of(const Graph& graph) {
  constexpr int kRounds = 8;
  const std::vector<Index> degrees = scaffold_degrees(graph.adjacency);
  const EdgeTable table = graph.edge_table({.edge_labels = true});
  std::vector<Hash> colors(graph.nodes());
  for (Index node = 0; node < graph.nodes() && !graph.labels.empty(); ++node) {
    colors[node] = mix(0, graph.labels[0][node]);
  }
  for (int round = 0; round < kRounds; ++round) {
    std::vector<Hash> refined = colors;
    for (std::size_t edge = 0; edge < table.edges.size(); ++edge) {
      const auto& [from, to, weight] = table.edges[edge];
      if (degrees[from] > 1 && degrees[to] > 1) {
        const Hash label = table.labels.empty() ? 0 : mix(0, table.labels[0][edge]);
        refined[from] += mix(label, colors[to]);
        refined[to] += mix(label, colors[from]);
      }
    }
    colors = std::move(refined);
  }
  Hash scaffold = 0;
  for (Index node = 0; node < graph.nodes(); ++node) {
    scaffold += degrees[node] > 1 ? mix(0, colors[node]) : 0;
  }
  return scaffold;
}

std::vector<int> first_equal(std::span<const Hash> keys) {
  std::unordered_map<Hash, int> firsts;
  std::vector<int> groups;
  for (const Hash key : keys) {
    groups.push_back(firsts.try_emplace(key, groups.size()).first->second);
  }
  return groups;
}

}  // namespace

std::vector<int> groups_by_field(std::span<const Graph> graphs) {
  std::vector<Hash> keys;
  for (const Graph& graph : graphs) {
    const bool has_group = graph.details && !graph.details->group.empty();
    keys.push_back(has_group ? mix(0, graph.details->group) : keys.size());
  }
  return first_equal(keys);
}

std::vector<int> groups_by_scaffold(std::span<const Graph> graphs, Context& context) {
  std::vector<Hash> keys(graphs.size());
  context.parallel_for(std::ssize(graphs), [&](Index i) { keys[i] = scaffold_of(graphs[i]); });
  return first_equal(keys);
}

std::vector<int> joined_groups(std::vector<int> first, std::span<const int> second) {
  const auto root_of = [&](int graph) {
    while (first[graph] != graph) {
      graph = first[graph] = first[first[graph]];
    }
    return graph;
  };
  for (int graph = 0; graph < std::ssize(first); ++graph) {
    const int own = root_of(graph);
    const int other = root_of(second[graph]);
    first[std::max(own, other)] = std::min(own, other);
  }
  for (int graph = 0; graph < std::ssize(first); ++graph) {
    first[graph] = root_of(graph);
  }
  return first;
}

}  // namespace gromlet::predict
