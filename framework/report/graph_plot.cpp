#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "report/plots.hpp"

namespace gromlet::report {
namespace {

/// The layout, scaled alike in both directions to fill the box.
Layout fitted(Layout layout, const Box& box) {
  Point low{HUGE_VAL, HUGE_VAL};
  Point high{-HUGE_VAL, -HUGE_VAL};
  for (const auto& place : layout) {
    if (place) {
      low = {std::min(low.x, place->x), std::min(low.y, place->y)};
      high = {std::max(high.x, place->x), std::max(high.y, place->y)};
    }
  }
  const double scale = std::min(box.width / std::max(high.x - low.x, 1.0),
                                box.height / std::max(high.y - low.y, 1.0));
  for (auto& place : layout) {
    if (place) {
      *place = {box.center().x + scale * (place->x - std::midpoint(low.x, high.x)),
                box.center().y + scale * (place->y - std::midpoint(low.y, high.y))};
    }
  }
  return layout;
}

/// SVG path steps: a line, with an arrowhead past its middle if it is an arc; or a ring for a loop.
std::string edge_steps(Point from, Point to, bool is_loop, bool directed) {
  if (is_loop) {
    return fmt::format("M{:.1f} {:.1f}c-16 -16 16 -16 0 0", from.x, from.y);
  }
  std::string steps = fmt::format("M{:.1f} {:.1f}L{:.1f} {:.1f}", from.x, from.y, to.x, to.y);
  if (const double length = std::hypot(to.x - from.x, to.y - from.y); directed && length > 0) {
    const double size = std::min(6.0, length / 5);
    const Point along{size * (to.x - from.x) / length, size * (to.y - from.y) / length};
    const Point tip{std::lerp(from.x, to.x, 0.75), std::lerp(from.y, to.y, 0.75)};
    for (const double side : {-0.6, 0.6}) {
      steps += fmt::format("M{:.1f} {:.1f}l{:.1f} {:.1f}", tip.x, tip.y, side * along.y - along.x,
                           -side * along.x - along.y);
    }
  }
  return steps;
}

/// The width that a centred text has there.
double room_at(Point place, const Box& box) {
  return std::min({48.0, 2 * (place.x - box.x), 2 * (box.x + box.width - place.x)});
}

void draw_edge_names(const GraphDrawing& graph, const Layout& places, const Box& box,
                     Canvas& canvas) {
  constexpr std::size_t kMostNamedEdges = 40;
  if (graph.edge_names.size() - std::ranges::count(graph.edge_names, "") > kMostNamedEdges) {
    canvas.remark(fmt::format("Graphs of over {} edges go without their labels.", kMostNamedEdges));
    return;
  }
  for (std::size_t edge = 0; edge < graph.edge_names.size(); ++edge) {
    const auto& from = places[graph.edges[edge].from];
    const auto& to = places[graph.edges[edge].to];
    if (from && to) {
      const double share = graph.directed ? 0.35 : 0.5;  // Opposite arcs then keep apart.
      const Point place{std::lerp(from->x, to->x, share), std::lerp(from->y, to->y, share)};
      canvas.text(place, graph.edge_names[edge], {.room = room_at(place, box)});
    }
  }
}

void draw_node_texts(const GraphDrawing& graph, const Layout& places, const Box& box,
                     Canvas& canvas) {
  canvas.begin_group(R"(font-size="9")");
  for (Index node = 0; node < graph.nodes; ++node) {
    if (const auto& place = places[node]) {
      canvas.text(*place, graph.node_texts[node],
                  {.color = kInk, .bold = true, .room = room_at(*place, box)});
    }
  }
  canvas.end_group();
}

void draw_edges(std::vector<Edge> edges, bool directed, const Layout& places, Canvas& canvas) {
  constexpr Index kMostEdges = 1500;
  constexpr double kLevels = 10;
  std::erase_if(edges, [&](const Edge& edge) {
    return !places[edge.from] || !places[edge.to] || !(edge.weight >= 0.5 / kLevels);
  });
  if (std::ssize(edges) > kMostEdges) {
    std::ranges::stable_sort(edges, std::greater(), &Edge::weight);
    edges.resize(kMostEdges);
    canvas.remark(fmt::format("Dense graphs show their {} heaviest edges.", kMostEdges));
  }
  // One path for each weight keeps the file small.
  std::map<long, std::string> paths;
  for (const Edge& edge : edges) {
    const Point from = places[edge.from].value_or(Point());
    const Point to = places[edge.to].value_or(Point());
    paths[std::lround(kLevels * std::min(edge.weight, 1.0))] +=
        edge_steps(from, to, edge.from == edge.to, directed);
  }
  const double widest = std::clamp(10 / std::sqrt(edges.size() + 1.0), 0.5, 2.6);
  for (const auto& [level, steps] : paths) {
    const double weight = level / kLevels;
    canvas.path(steps, fmt::format(R"(stroke="#4a5868" stroke-width="{:.2f}" opacity="{:.2f}")",
                                   widest * (0.4 + 0.6 * weight), 0.75 * weight));
  }
}

}  // namespace

void draw_graph(const GraphDrawing& graph, const Layout& layout, const Box& box, Canvas& canvas) {
  if (graph.nodes > kMostNodesDrawn) {
    canvas.remark(fmt::format("Larger graphs are cut to {} nodes.", kMostNodesDrawn));
  }
  const Layout places = fitted(layout, box.inset(12, 10, 12, 10));
  draw_edges(graph.edges, graph.directed, places, canvas);
  draw_edge_names(graph, places, box, canvas);

  constexpr Index kMostNodesWithText = 60;
  const bool has_texts = !graph.node_texts.empty() && graph.nodes <= kMostNodesWithText;
  const double radius = has_texts
                            ? (graph.nodes > 25 ? 6 : 8)
                            : std::clamp(0.11 * std::min(box.width, box.height) /
                                             std::sqrt(std::min(graph.nodes, kMostNodesDrawn)),
                                         2.4, 7.5);
  const double total = std::accumulate(graph.mass.begin(), graph.mass.end(), 0.0);
  canvas.begin_group(has_texts ? R"(stroke="#fff" stroke-width="0.9" fill-opacity="0.55")"
                               : R"(stroke="#fff" stroke-width="0.9")");
  for (Index node = 0; node < graph.nodes; ++node) {
    if (const auto& place = places[node]) {
      const double area =
          total > 0 && total < HUGE_VAL ? graph.mass[node] * graph.nodes / total : 1;
      canvas.circle(*place, radius * std::sqrt(std::clamp(area, 0.2, 3.0)),
                    canvas.palette().color(graph.labels, node), hover_text(graph.labels, node));
    }
  }
  canvas.end_group();
  if (has_texts) {
    draw_node_texts(graph, places, box, canvas);
  }
}

}  // namespace gromlet::report
