#include "alignment.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/graph_details.hpp>
#include <set>

#include "confidence.hpp"

namespace gromlet::align {
namespace {

std::vector<Edge> edges_with_weight(const Graph& graph, bool as_arcs) {
  const EdgeTable table = graph.edge_table();
  std::vector<Edge> edges;
  for (const auto& [from, to, weight] : table.edges) {
    if (weight != 0) {
      edges.push_back({from, to, weight});
      if (as_arcs && !table.directed && from != to) {
        edges.push_back({to, from, weight});
      }
    }
  }
  return edges;
}

void mark_conserved_edges(Alignment& alignment) {
  const bool has_arcs = alignment.first->parts().arcs || alignment.second->parts().arcs;
  std::set<NodePair> links;
  for (const Edge& edge : edges_with_weight(*alignment.second, true)) {
    links.emplace(edge.from, edge.to);
  }
  alignment.second_edges = std::ssize(edges_with_weight(*alignment.second, has_arcs));
  alignment.edges = edges_with_weight(*alignment.first, has_arcs);
  for (const Edge& edge : alignment.edges) {
    alignment.is_conserved.push_back(
        links.contains({alignment.partners[edge.from], alignment.partners[edge.to]}));
  }
}

/// The best of all matchings conserves many edges even between unrelated graphs. To be more than
/// that, what one graph's edges say of the other's must outweigh the freedom of choosing it.
bool may_be_chance(const Alignment& alignment, Index known) {
  constexpr Index kFewestNodes = 50;
  const auto [fewer, more] = std::minmax({alignment.first->nodes(), alignment.second->nodes()});
  if (fewer - known < kFewestNodes || alignment.conserved_share() > 0.8) {
    return false;
  }
  const bool has_arcs = alignment.first->parts().arcs || alignment.second->parts().arcs;
  const auto pairs_of = [&](Index nodes) { return nodes * (nodes - 1.0) / (has_arcs ? 1 : 2); };
  const double first = std::ssize(alignment.edges) / pairs_of(alignment.first->nodes());
  const double second = alignment.second_edges / pairs_of(alignment.second->nodes());
  const double both = alignment.conserved_edges() / pairs_of(fewer);
  const auto entropy = [](std::initializer_list<double> shares) {
    double sum = 0;
    for (const double share : shares) {
      sum -= share > 0 ? share * std::log(share) : 0;
    }
    return sum;
  };
  const double information =
      entropy({first, 1 - first}) + entropy({second, 1 - second}) -
      entropy({both, first - both, second - both, 1 - first - second + both});
  double freedom = 0;
  for (Index node = known; node < fewer; ++node) {
    freedom += std::log(more - node);
  }
  return information * pairs_of(fewer) < freedom;
}

}  // namespace

Index Alignment::conserved_edges() const { return std::ranges::count(is_conserved, true); }

double Alignment::conserved_share() const {
  const Index fewer = std::min(std::ssize(edges), second_edges);
  return fewer > 0 ? static_cast<double>(conserved_edges()) / fewer : 1;
}

Alignment align_pair(const Graph& first, const Graph& second, std::vector<NodePair> known,
                     const SearchSettings& settings, Context& context) {
  const bool is_swapped = first.nodes() > second.nodes();
  for (NodePair& pair : known) {
    pair = is_swapped ? NodePair(pair.second, pair.first) : pair;
  }
  // Features that are made up, such as degrees, only mislead.
  const bool with_features =
      settings.feature_weight > 0 && !(first.labels.empty() && first.attributes.empty());
  const Problem problem(is_swapped ? second : first, is_swapped ? first : second, known,
                        with_features);
  const Matching matching = best_matching(problem, settings, context);
  const std::vector<double> sureness =
      confidences(problem, matching, settings.feature_weight, context);

  Alignment alignment{&first, &second, std::vector(first.nodes(), Alignment::kUnmatched),
                      std::vector(first.nodes(), 0.0)};
  for (std::size_t i = 0; i < matching.size(); ++i) {
    const int row = problem.rows.order[i];
    const int column = problem.columns.order[matching[i]];
    alignment.partners[is_swapped ? column : row] = is_swapped ? row : column;
    alignment.confidence[is_swapped ? column : row] = sureness[i];
  }
  mark_conserved_edges(alignment);
  if (!with_features && !first.adjacency.weighted() && !first.parts().structure &&
      may_be_chance(alignment, std::ssize(known))) {
    context.warn_of_flaw(
        "unrelated networks would have as many edges in common",
        "trust neither the matching nor its confidence; 'known' pairs or node features may help");
  }
  return alignment;
}

}  // namespace gromlet::align
