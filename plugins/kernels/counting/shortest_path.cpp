// The shortest-path kernel (Borgwardt and Kriegel, 2005), with equality on labels and lengths.

#include <bit>
#include <cmath>
#include <gromlet/graph_details.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/numerics/structure.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/random.hpp>
#include <gromlet/text.hpp>
#include <numeric>
#include <queue>

#include "counting_kernel.hpp"

namespace gromlet::counting {
namespace {

/// Rounded to 32 bits of mantissa, so that 0.1 + 0.2 is the length 0.3.
Hash rounded_length(double length) {
  constexpr unsigned kDroppedBits = 20;
  return (std::bit_cast<Hash>(length) + (Hash{1} << (kDroppedBits - 1))) >> kDroppedBits;
}

Hash path_pattern(Hash first, Hash last, double length) {
  return mix(mix(first, last), rounded_length(length));
}

/// Of two equally long paths, the one with fewer edges is the better, and then the one with the
/// lesser labels. So the choice does not depend on the nodes' numbers.
struct LabeledPath {
  double length = 0;
  std::vector<Hash> labels = {};
  int end = 0;

  bool operator>(const LabeledPath& other) const {
    const auto key = [](const LabeledPath& path) {
      return std::tuple<Hash, std::size_t, const std::vector<Hash>&, double>(
          rounded_length(path.length), path.labels.size(), path.labels, path.length);
    };
    return key(*this) > key(other);
  }
};

/// Dijkstra's search from every node, along arcs and with the edges' labels.
void count_labeled_paths(const EdgeTable& table, std::span<const Hash> node_labels,
                         FeatureCounts& counts) {
  const int nodes = static_cast<int>(node_labels.size());
  const std::vector<Hash> edge_labels = edge_label_hashes(table);
  std::vector<std::vector<std::pair<int, int>>> steps(nodes);  // The next node, and the edge.
  for (int edge = 0; edge < std::ssize(table.edges); ++edge) {
    const auto& [from, to, weight] = table.edges[edge];
    steps[from].emplace_back(to, edge);
    if (!table.directed) {
      steps[to].emplace_back(from, edge);
    }
  }
  for (int start = 0; start < nodes; ++start) {
    std::vector<bool> is_reached(nodes);
    std::priority_queue<LabeledPath, std::vector<LabeledPath>, std::greater<>> open;
    open.push({.end = start});
    while (!open.empty()) {
      const LabeledPath path = open.top();
      open.pop();
      if (is_reached[path.end]) {
        continue;
      }
      is_reached[path.end] = true;
      if (path.end != start) {
        const Hash pattern = path_pattern(node_labels[start], node_labels[path.end], path.length);
        counts.add(std::accumulate(path.labels.begin(), path.labels.end(), pattern,
                                   [](Hash sum, Hash label) { return mix(sum, label); }));
      }
      for (const auto& [next, edge] : steps[path.end]) {
        if (is_reached[next]) {
          continue;
        }
        LabeledPath longer{path.length + table.edges[edge].weight, path.labels, next};
        if (!table.labels.empty()) {
          longer.labels.push_back(edge_labels[edge]);
        }
        open.push(std::move(longer));
      }
    }
  }
}

class ShortestPath final : public CountingKernel {
 public:
  void declare(Schema& schema) override {
    schema.parameter("labels", labels_, "Paths match only if the labels at their ends do.");
    CountingKernel::declare(schema);
  }

  /// No shortest path runs through a loop.
  GraphParts parts_used() const override {
    return CountingKernel::parts_used().without({.loops = true});
  }

  void count(const Graph& graph, FeatureCounts& counts) const override {
    require_nonnegative_weights(graph, "the shortest-path kernel");
    require_memory(1.0 * sizeof(double) * graph.nodes() * graph.nodes(),
                   "the shortest paths of graph " + in_quotes(graph.id), "try 'wl'");
    const auto labels = labels_ ? label_hashes(graph.features) : std::vector<Hash>(graph.nodes());
    if ((graph.parts() & parts_used()).any()) {
      count_labeled_paths(graph.edge_table(parts_used()), labels, counts);
      return;
    }
    const Matrix lengths = shortest_paths(graph.adjacency);
    for (Index from = 0; from < graph.nodes(); ++from) {
      for (Index to = 0; to < graph.nodes(); ++to) {
        if (from != to && std::isfinite(lengths(from, to))) {
          counts.add(path_pattern(labels[from], labels[to], lengths(from, to)));
        }
      }
    }
  }

 private:
  bool labels_ = true;
};

GROMLET_COMPONENT(ShortestPath, "shortest-path",
                  "Counts shortest paths of equal length between equal labels.");

}  // namespace
}  // namespace gromlet::counting
