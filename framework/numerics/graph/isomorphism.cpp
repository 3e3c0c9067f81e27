#include <algorithm>
#include <gromlet/numerics/canonical.hpp>
#include <gromlet/numerics/isomorphism.hpp>
#include <map>

namespace gromlet {
namespace {

/// All that a node carries.
using NodeContent = std::pair<std::vector<std::string>, std::vector<double>>;
/// The nodes and the edges, in canonical order.
using CanonicalCopy =
    std::pair<std::vector<NodeContent>, std::vector<std::tuple<int, int, double>>>;

CanonicalCopy canonical_copy(const Graph& graph) {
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
      graph.adjacency,
      colors_by(graph.nodes(), [&](int a, int b) { return contents[a] < contents[b]; }));

  CanonicalCopy copy;
  for (const int node : order) {
    copy.first.push_back(std::move(contents[node]));
  }
  for (const Edge& edge : renumbered(graph, order).adjacency.edges()) {
    if (edge.weight != 0) {
      copy.second.emplace_back(edge.from, edge.to, edge.weight);
    }
  }
  return copy;
}

}  // namespace

std::vector<int> first_isomorphic_copies(std::span<const Graph> graphs, Context& context) {
  std::vector<CanonicalCopy> copies(graphs.size());
  context.parallel_for(std::ssize(graphs), [&](Index i) { copies[i] = canonical_copy(graphs[i]); });
  std::map<CanonicalCopy, int> seen;
  std::vector<int> firsts(graphs.size());
  for (int i = 0; i < std::ssize(graphs); ++i) {
    firsts[i] = seen.emplace(std::move(copies[i]), i).first->second;
  }
  return firsts;
}

}  // namespace gromlet
