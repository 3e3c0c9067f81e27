#include <algorithm>
#include <gromlet/graph_details.hpp>
#include <gromlet/numerics/canonical.hpp>
#include <gromlet/numerics/isomorphism.hpp>
#include <map>

namespace gromlet {
namespace {

/// All that a node carries.
using NodeContent = std::pair<std::vector<std::string>, std::vector<double>>;
/// A graph in canonical order.
struct CanonicalCopy {
  std::vector<NodeContent> nodes;
  std::vector<std::tuple<int, int, double>> edges;
  std::uint64_t details = 0;

  auto operator<=>(const CanonicalCopy&) const = default;
};

CanonicalCopy canonical_copy(Graph graph, GraphParts parts) {
  graph.keep_parts(parts.without({.responses = true}));
  const std::vector<double> masses = graph.masses();
  std::vector<NodeContent> contents(graph.nodes());
  for (Index node = 0; node < graph.nodes(); ++node) {
    auto& [labels, numbers] = contents[node];
    for (const auto& column : graph.labels) {
      labels.push_back(column[node]);
    }
    if (!graph.attributes.empty()) {
      numbers.assign(graph.attributes.row(node).begin(), graph.attributes.row(node).end());
    }
    // Rescaling sums the masses in node order, so their last digits differ between copies.
    numbers.push_back(static_cast<float>(masses[node]));
  }
  const std::vector<int> order = canonical_order(
      graph, colors_by(graph.nodes(), [&](int a, int b) { return contents[a] < contents[b]; }));

  CanonicalCopy copy;
  for (const int node : order) {
    copy.nodes.push_back(std::move(contents[node]));
  }
  const Graph ordered = renumbered(graph, order);
  copy.details = ordered.details ? ordered.details->fingerprint() : 0;
  for (const Edge& edge : ordered.adjacency.edges()) {
    if (edge.weight != 0) {
      copy.edges.emplace_back(edge.from, edge.to, edge.weight);
    }
  }
  return copy;
}

}  // namespace

std::vector<int> first_isomorphic_copies(std::span<const Graph> graphs, Context& context) {
  return first_isomorphic_copies(graphs, {}, context);
}

std::vector<int> first_isomorphic_copies(std::span<const Graph> graphs, GraphParts parts,
                                         Context& context) {
  std::vector<CanonicalCopy> copies(graphs.size());
  context.parallel_for(std::ssize(graphs),
                       [&](Index i) { copies[i] = canonical_copy(graphs[i], parts); });
  std::map<CanonicalCopy, int> seen;
  std::vector<int> firsts(graphs.size());
  for (int i = 0; i < std::ssize(graphs); ++i) {
    firsts[i] = seen.emplace(std::move(copies[i]), i).first->second;
  }
  return firsts;
}

}  // namespace gromlet
