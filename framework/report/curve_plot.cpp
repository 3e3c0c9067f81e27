#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "report/axes.hpp"
#include "report/markup.hpp"
#include "report/plots.hpp"

namespace gromlet::report {
namespace {

double spread_at(const Curve& curve, std::size_t i) {
  return curve.spread.empty() || !std::isfinite(curve.spread[i]) ? 0 : curve.spread[i];
}

std::vector<std::size_t> drawn_points(const Curve& curve, Canvas& canvas) {
  constexpr std::size_t kMostCurvePoints = 500;
  const std::size_t count = curve.x.size();
  const std::size_t stride = (count + kMostCurvePoints - 1) / kMostCurvePoints;
  if (stride > 1) {
    canvas.remark(fmt::format("Long curves are thinned to about {} points.", kMostCurvePoints));
  }
  std::vector<std::size_t> points;
  for (std::size_t i = 0; i < count; ++i) {
    if ((i % stride == 0 || i + 1 == count) && std::isfinite(curve.x[i] + curve.y[i])) {
      points.push_back(i);
    }
  }
  return points;
}

Axis horizontal_axis(const CurvePlot& plot) {
  constexpr std::size_t kMostOwnTicks = 8;
  constexpr double kLogarithmicRatio = 16;
  if (!plot.x_names.empty()) {
    Axis axis{.low = -0.5, .high = plot.x_names.size() - 0.5, .title = plot.x_title};
    for (const std::string& name : plot.x_names) {
      axis.ticks.push_back({static_cast<double>(axis.ticks.size()), name});
    }
    return axis;
  }
  std::set<double> distinct;
  for (const Curve& curve : plot.curves) {
    std::ranges::copy_if(curve.x, std::inserter(distinct, distinct.end()),
                         [](double x) { return std::isfinite(x); });
  }
  const std::vector<double> xs(distinct.begin(), distinct.end());
  Axis axis = linear_axis(xs);
  axis.title = plot.x_title;
  // Values that grow by factors would crowd at the left.
  const bool crowded = std::ranges::none_of(plot.curves, &Curve::dots) && xs.size() > 2 &&
                       xs.front() > 0 && xs.back() >= kLogarithmicRatio * xs.front() &&
                       xs[(xs.size() - 1) / 2] <= 0.3 * xs.back();
  if (crowded) {
    const double margin = std::pow(xs.back() / xs.front(), 0.05);
    axis = {xs.front() / margin, xs.back() * margin, true, {}, plot.x_title + " (log scale)"};
  }
  if (crowded || xs.size() <= kMostOwnTicks) {
    axis.ticks.clear();
    for (const double x : xs) {
      axis.ticks.push_back({x, rounded(x, 4)});
    }
  }
  return axis;
}

Axis vertical_axis(const CurvePlot& plot) {
  std::vector<double> ends;
  for (const Curve& curve : plot.curves) {
    for (std::size_t i = 0; i < curve.y.size(); ++i) {
      ends.insert(ends.end(), {curve.y[i] - spread_at(curve, i), curve.y[i] + spread_at(curve, i)});
    }
  }
  Axis axis = linear_axis(ends);
  axis.title = plot.y_title;
  return axis;
}

void draw_dots(const Curve& curve, const Axes& axes, Canvas& canvas) {
  canvas.begin_group(R"(opacity="0.6")");
  for (std::size_t i = 0; i < std::min<std::size_t>(curve.x.size(), ScatterPlot::kMostPoints);
       ++i) {
    if (std::isfinite(curve.x[i] + curve.y[i])) {
      canvas.circle(axes.at(curve.x[i], curve.y[i]), 2.5, canvas.palette().color(curve.name),
                    curve.point_names.empty() ? "" : curve.point_names[i]);
    }
  }
  canvas.end_group();
}

void draw_curve(const Curve& curve, const Axes& axes, Canvas& canvas) {
  constexpr std::size_t kMostMarkers = 50;
  const std::vector<std::size_t> points = drawn_points(curve, canvas);
  std::string steps;
  for (const std::size_t i : points) {
    const Point at = axes.at(curve.x[i], curve.y[i]);
    steps += fmt::format("{}{:.1f} {:.1f}", steps.empty() ? 'M' : 'L', at.x, at.y);
  }
  canvas.path(steps, curve_style(curve, canvas.palette()));
  if (curve.baseline || points.size() > kMostMarkers) {
    return;
  }
  const std::string color = canvas.palette().color(curve.name);
  for (const std::size_t i : points) {
    const double x = curve.x[i];
    const double y = curve.y[i];
    if (const double spread = spread_at(curve, i); spread > 0) {
      canvas.line(axes.at(x, y - spread), axes.at(x, y + spread),
                  fmt::format(R"(stroke="{}" stroke-width="2" opacity="0.35")", color));
    }
    canvas.circle(axes.at(x, y), 3, color,
                  (curve.name.empty() ? "" : curve.name + ": ") + rounded(y, 6));
  }
}

}  // namespace

std::string curve_style(const Curve& curve, const Palette& palette) {
  return curve.baseline
             ? fmt::format(R"(fill="none" stroke="{}" stroke-dasharray="4 3")", kMuted)
             : fmt::format(R"(fill="none" stroke="{}" stroke-width="2" stroke-linejoin="round")",
                           palette.color(curve.name));
}

void draw_curves(const CurvePlot& plot, const Box& box, Canvas& canvas) {
  const Axes axes(horizontal_axis(plot), vertical_axis(plot), box, canvas);
  for (const Curve& curve : plot.curves) {
    (curve.dots ? draw_dots : draw_curve)(curve, axes, canvas);
  }
}

}  // namespace gromlet::report
