#include "alignment_figure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace gromlet::align {
namespace {

constexpr double kFaint = 0.2;

std::string group_of(double confidence) {
  if (confidence >= 0.8) {
    return "confidence 0.8 or more";
  }
  return confidence >= 0.3 ? "confidence 0.3 to 0.8" : "confidence under 0.3";
}

/// Both are numbered as the first graph is, so that partners stand in the same place.
std::pair<GraphDrawing, GraphDrawing> drawings_of(const Alignment& alignment) {
  const bool directed = alignment.first->parts().arcs;
  GraphDrawing left{alignment.first->nodes(), alignment.edges, {}, {}, false, directed};
  GraphDrawing right{left.nodes, {}, {}, {}, true, directed};
  std::vector<int> places(alignment.second->nodes(), Alignment::kUnmatched);
  for (int node = 0; node < left.nodes; ++node) {
    const int partner = alignment.partners[node];
    const bool is_matched = partner != Alignment::kUnmatched;
    if (is_matched) {
      places[partner] = node;
    }
    left.labels.names.push_back(
        fmt::format("{} and {}", alignment.first->node_id(node),
                    is_matched ? alignment.second->node_id(partner) : std::string("no partner")));
    left.labels.groups.push_back(is_matched ? group_of(alignment.confidence[node]) : "");
  }
  right.labels = left.labels;
  std::set<NodePair> conserved;
  for (std::size_t edge = 0; edge < left.edges.size(); ++edge) {
    left.edges[edge].weight = alignment.is_conserved[edge] ? 1 : kFaint;
    if (alignment.is_conserved[edge]) {
      conserved.emplace(left.edges[edge].from, left.edges[edge].to);
    }
  }
  for (const Edge& edge : drawing_of(*alignment.second).edges) {
    if (const int from = places[edge.from], to = places[edge.to]; from >= 0 && to >= 0) {
      const bool is_conserved =
          conserved.contains({from, to}) || (!directed && conserved.contains({to, from}));
      right.edges.push_back({from, to, is_conserved ? 1 : kFaint});
    }
  }
  return {std::move(left), std::move(right)};
}

CurvePlot confidence_plot(const Alignment& alignment) {
  Curve curve{.y = alignment.confidence};
  std::ranges::sort(curve.y, std::greater<>());
  curve.y.resize(std::min(alignment.first->nodes(), alignment.second->nodes()));
  for (Index rank = 1; rank <= std::ssize(curve.y); ++rank) {
    curve.x.push_back(static_cast<double>(rank));
  }
  return {"pairs of nodes, the surest first", {std::move(curve)}, {}, "confidence"};
}

}  // namespace

Figure alignment_figure(std::span<const Alignment> alignments) {
  constexpr std::size_t kMostPairs = 6;
  Figure figure{"alignments", "Alignments",
                "Each node of the second graph stands where its partner does. Edges that both "
                "graphs have are dark, and the others faint."};
  if (alignments.size() > kMostPairs) {
    figure.caption +=
        fmt::format(" These are the first {} of {} pairs.", kMostPairs, alignments.size());
    alignments = alignments.first(kMostPairs);
  }
  for (const Alignment& alignment : alignments) {
    const auto count = [&](Index edges) {
      return fmt::format("{} of {} edges conserved", alignment.conserved_edges(), edges);
    };
    auto [left, right] = drawings_of(alignment);
    figure.panels.push_back(
        {std::move(left), "graph " + alignment.first->id, count(std::ssize(alignment.edges))});
    figure.panels.push_back(
        {std::move(right), "graph " + alignment.second->id, count(alignment.second_edges)});
    figure.panels.push_back({confidence_plot(alignment), "confidence"});
  }
  return figure;
}

}  // namespace gromlet::align
