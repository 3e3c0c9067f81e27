#include "report/figure_svg.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/figure_check.hpp"
#include "report/markup.hpp"
#include "report/plots.hpp"

namespace gromlet::report {
namespace {

constexpr double kFullWidth = 1000;
constexpr double kTextLine = 15;

/// What the legend explains.
struct LegendEntries {
  void add(const Labels& labels) {
    if (labels.tints.empty()) {
      groups.insert(groups.end(), labels.groups.begin(), labels.groups.end());
    }
  }
  void operator()(const GraphDrawing& graph) { add(graph.labels); }
  void operator()(const ScatterPlot& plot) { add(plot.labels); }
  void operator()(const HeatMap& map) {
    add(map.rows);
    add(map.columns);
  }
  void operator()(const CurvePlot& plot) {
    for (const Curve& curve : plot.curves) {
      if (!curve.baseline) {
        groups.push_back(curve.name);
      } else if (!curve.name.empty() && std::ranges::count(baselines, curve.name) == 0) {
        baselines.push_back(curve.name);
      }
    }
  }

  std::vector<std::string> groups;
  std::vector<std::string> baselines;
};

/// Returns the height that it took.
double draw_legend(std::span<const std::string> baselines, const Box& box, Canvas& canvas) {
  constexpr Index kMostEntries = 24;
  constexpr double kRoom = 300;
  constexpr double kRow = 18;
  Point next{box.x, box.y + kRow / 2};
  const auto write = [&](const std::string& name, double indent) {
    const double width = indent + std::min(kRoom, text_width(name));
    if (next.x + width > box.right()) {
      next = {box.x, next.y + kRow};
    }
    const Point start = next;
    canvas.text({start.x + indent, start.y}, name,
                {.anchor = "start", .color = kInk, .room = kRoom});
    next.x += width + 14;
    return start;
  };
  const std::vector<std::string>& groups = canvas.palette().groups();
  for (Index i = 0; i < std::min(std::ssize(groups), kMostEntries); ++i) {
    const Point start = write(groups[i], 14);
    canvas.circle({start.x + 5, start.y}, 4.5, canvas.palette().color(groups[i]));
  }
  if (std::ssize(groups) > kMostEntries) {
    write(fmt::format("and {} more", std::ssize(groups) - kMostEntries), 0);
  }
  for (const std::string& name : baselines) {
    const Point start = write(name, 23);
    canvas.line(start, {start.x + 18, start.y}, curve_style({.baseline = true}, canvas.palette()));
  }
  return groups.empty() && baselines.empty() ? 0 : next.y + kRow - box.y;
}

Point cell_size(std::span<const Panel> panels, Index rows, Index columns) {
  constexpr Index kManyClasses = 14;
  const auto* lone_map = panels.size() == 1 ? std::get_if<HeatMap>(&panels[0].plot) : nullptr;
  if (lone_map != nullptr && lone_map->print_values && lone_map->values.rows() > kManyClasses) {
    return {900, 820};
  }
  const bool all_curves = std::ranges::all_of(
      panels, [](const Panel& panel) { return std::holds_alternative<CurvePlot>(panel.plot); });
  const double width = std::min(0.48 * kFullWidth, kFullWidth / columns);
  const double tallest = !all_curves ? 400 : rows > 1 ? 210 : 270;
  return {width, std::clamp(0.82 * width, 190.0, tallest)};
}

class PanelPainter {
 public:
  PanelPainter(std::span<const Panel> panels, Canvas& canvas) : canvas_(canvas) {
    for (const Panel& panel : panels) {
      heading_lines_ =
          std::max({heading_lines_, panel.title.empty() ? 0 : 1, panel.subtitle.empty() ? 0 : 2});
    }
  }

  void paint(const Panel& panel, const Box& cell) {
    const double room = cell.width - 8;
    canvas_.text({cell.center().x, cell.y + 12}, panel.title,
                 {.color = kInk, .bold = true, .room = room / 1.1});
    canvas_.text({cell.center().x, cell.y + 12 + kTextLine}, panel.subtitle, {.room = room});
    box_ = cell.inset(6, 8 + heading_lines_ * kTextLine, 6, 6);
    std::visit(*this, panel.plot);
  }

  void operator()(const HeatMap& map) { draw_heat_map(map, box_, canvas_); }
  void operator()(const ScatterPlot& plot) { draw_scatter(plot, box_, canvas_); }
  void operator()(const CurvePlot& plot) { draw_curves(plot, box_, canvas_); }
  void operator()(const GraphDrawing& graph) {
    if (!graph.keep_layout || std::ssize(layout_) != graph.nodes) {
      layout_ = lay_out(graph);
    }
    draw_graph(graph, layout_, box_, canvas_);
  }

 private:
  Canvas& canvas_;
  int heading_lines_ = 0;
  Box box_;
  Layout layout_;
};

}  // namespace

DrawnFigure draw_figure(const Figure& figure) {
  constexpr Index kMostPanels = 72;
  constexpr Index kMostColumns = 6;
  check_figure(figure);
  const auto panels =
      std::span(figure.panels).first(std::min(std::ssize(figure.panels), kMostPanels));
  LegendEntries legend;
  for (const Panel& panel : panels) {
    std::visit(legend, panel.plot);
  }
  Canvas canvas{Palette(std::move(legend.groups))};
  if (panels.size() < figure.panels.size()) {
    canvas.remark(
        fmt::format("The first {} of {} panels are drawn.", panels.size(), figure.panels.size()));
  }

  const Index count = std::ssize(panels);
  const Index columns = std::clamp<Index>(std::min(figure.columns, count), 1, kMostColumns);
  const Index rows = (count + columns - 1) / columns;
  const auto [cell_width, cell_height] = cell_size(panels, rows, columns);
  PanelPainter painter(panels, canvas);
  for (Index i = 0; i < count; ++i) {
    const Index row = i / columns;
    painter.paint(panels[i],
                  {i % columns * cell_width, row * cell_height, cell_width, cell_height});
  }
  const double width = columns * cell_width;
  double height = rows * cell_height;
  height += draw_legend(legend.baselines, {16, height, width - 32, 0}, canvas);

  const std::string caption = figure.caption + canvas.remarks();
  return {
      fmt::format(
          R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
          R"(viewBox="0 0 {0:.0f} {1:.0f}" role="img" aria-label="{2}" font-size="11" )"
          R"(font-family="Helvetica, Arial, sans-serif" class="{5}">)"
          "\n<desc>{3}</desc>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{4}</svg>\n",
          width, height, escaped(figure.title), escaped(caption), canvas.elements(),
          width > kFullWidth / 2 ? "wide" : "narrow"),
      caption};
}

}  // namespace gromlet::report
