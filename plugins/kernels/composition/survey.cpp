#include "survey.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/numerics/structure.hpp>
#include <unordered_set>

namespace gromlet::composition {
namespace {

int countable_length(std::span<const Graph> graphs) {
  constexpr int kLongest = 5;
  constexpr double kMostPerNode = 500;
  constexpr double kMostInGraph = 2e6;  // A tenth of what `paths` takes, for denser graphs to come.
  int length = kLongest;
  for (; length > 0; --length) {
    double surplus = 0;
    double most = 0;
    for (const Graph& graph : graphs) {
      const double paths = estimated_paths(graph.adjacency, length);
      surplus += paths - kMostPerNode * graph.nodes();
      most = std::max(most, paths);
    }
    if (surplus <= 0 && most <= kMostInGraph) {
      break;
    }
  }
  return length;
}

/// Each node's widest neighbourhood has a Laplacian to invert.
double mlg_seconds(const Graph& graph) {
  constexpr int kRadius = 4;
  const double nodes = graph.nodes();
  const double reached = std::min(nodes, estimated_paths(graph.adjacency, kRadius) / nodes);
  return nodes * (4e-5 + 3e-10 * std::pow(reached, 3));
}

}  // namespace

Survey::Survey(std::span<const Graph> all)
    : graphs(std::ssize(all)), path_length(countable_length(all)) {
  std::unordered_set<std::string_view> labels;
  double all_nodes = 0;
  double squared_nodes = 0;
  for (const Graph& graph : all) {
    label_columns = std::ssize(graph.labels);
    for (const auto& column : graph.labels) {
      labels.insert(column.begin(), column.end());
    }
    has_attributes |= graph.attributes.columns() > 0;
    has_edges |= graph.adjacency.edge_count() > 0;
    has_edge_labels |= graph.parts().edge_labels;
    has_structure |= graph.parts().structure;
    has_weights |= graph.adjacency.weighted();
    for (Index node = 0; node < graph.nodes(); ++node) {
      has_negative_weights |= std::ranges::any_of(graph.adjacency.weights(node),
                                                  [](double weight) { return weight < 0; });
    }
    const double nodes = graph.nodes();
    is_complete &= 2 * graph.adjacency.edge_count() == graph.nodes() * (graph.nodes() - 1);
    all_nodes += nodes;
    squared_nodes += nodes * nodes;
    seconds_for_shortest_paths += nodes * (2e-8 * nodes + 4e-9 * graph.adjacency.edge_count());
    seconds_for_mlg += mlg_seconds(graph);
  }
  distinct_labels = std::ssize(labels);
  // Over all pairs, a plan has the product of the sizes as its cells, and costs a little more.
  const double cells = all_nodes * all_nodes / 2;
  const double usual_size = squared_nodes / std::max(all_nodes, 1.0);
  seconds_for_transport = 3e-8 * cells * (1 + usual_size / 200);
  seconds_for_fgw = 1e-7 * cells * (1 + usual_size / 50);
}

}  // namespace gromlet::composition
