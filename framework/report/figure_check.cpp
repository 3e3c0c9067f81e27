#include "report/figure_check.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace gromlet::report {
namespace {

void check_optional_list(std::size_t size, Index wanted, const char* list) {
  if (size != 0 && static_cast<Index>(size) != wanted) {
    throw std::invalid_argument(fmt::format("'{}' has {} entries, not {}", list, size, wanted));
  }
}

void check_labels(const Labels& labels, Index count) {
  check_optional_list(labels.names.size(), count, "names");
  check_optional_list(labels.groups.size(), count, "groups");
  check_optional_list(labels.tints.size(), count, "tints");
}

void check_plot(const GraphDrawing& graph) {
  if (graph.nodes < 1) {
    throw std::invalid_argument("a graph drawing has no nodes");
  }
  check_labels(graph.labels, graph.nodes);
  check_optional_list(graph.mass.size(), graph.nodes, "mass");
  check_optional_list(graph.node_texts.size(), graph.nodes, "node_texts");
  check_optional_list(graph.edge_names.size(), std::ssize(graph.edges), "edge_names");
  for (const Edge& edge : graph.edges) {
    if (std::min(edge.from, edge.to) < 0 || std::max(edge.from, edge.to) >= graph.nodes) {
      throw std::invalid_argument(fmt::format("an edge joins {} and {}, but there are {} nodes",
                                              edge.from, edge.to, graph.nodes));
    }
  }
}

void check_plot(const HeatMap& map) {
  check_labels(map.rows, map.values.rows());
  check_labels(map.columns, map.values.columns());
}

void check_plot(const ScatterPlot& plot) { check_labels(plot.labels, plot.points.rows()); }

void check_plot(const CurvePlot& plot) {
  for (const Curve& curve : plot.curves) {
    if (curve.x.size() != curve.y.size()) {
      throw std::invalid_argument("a curve's 'x' and 'y' differ in length");
    }
    check_optional_list(curve.spread.size(), std::ssize(curve.x), "spread");
    check_optional_list(curve.point_names.size(), std::ssize(curve.x), "point_names");
  }
}

}  // namespace

void check_figure(const Figure& figure) {
  for (const Panel& panel : figure.panels) {
    std::visit([](const auto& plot) { check_plot(plot); }, panel.plot);
  }
}

}  // namespace gromlet::report
