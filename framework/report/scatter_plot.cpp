#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/random.hpp>

#include "report/axes.hpp"
#include "report/markup.hpp"
#include "report/plots.hpp"
#include "report/projection.hpp"

namespace gromlet::report {
namespace {

struct PlacedPoints {
  Matrix points;
  Axis x;
  Axis y;
};

Axis column_axis(const Matrix& points, Index column, std::string title) {
  Axis axis = linear_axis(points.transposed().row(column));
  axis.title = std::move(title);
  return axis;
}

/// Points on one line, as the posteriors of two atoms are, would hide each other. Each group gets a
/// lane instead, in which its points are scattered.
void spread_into_lanes(PlacedPoints& placed, std::span<const std::string> groups, Canvas& canvas) {
  constexpr std::size_t kMostNamedLanes = 20;
  constexpr Index kLongestName = 16;
  const std::vector<std::string>& lanes = canvas.palette().groups();
  Random random(1);
  placed.y = {-0.5, 0.5};
  for (Index i = 0; i < placed.points.rows(); ++i) {
    const double lane = std::ranges::find(lanes, groups[i]) - lanes.begin();
    placed.points(i, 1) = 0.7 * (random.uniform() - 0.5) - lane;
    placed.y.low = std::min(placed.y.low, -lane - 0.5);
  }
  if (lanes.size() <= kMostNamedLanes) {
    for (Index lane = 0; lane < std::ssize(lanes) && -lane > placed.y.low; ++lane) {
      placed.y.ticks.push_back({-1.0 * lane, shortened(lanes[lane], kLongestName)});
    }
  }
  canvas.remark(
      "The points lie on one line, so their heights are random, within a lane for each colour.");
}

PlacedPoints place_points(const Matrix& points, std::span<const std::string> groups,
                          Canvas& canvas) {
  const Projection projection = principal_plane(points);
  const bool projected = points.columns() > 2;
  PlacedPoints placed{projection.points, {}, {}};
  if (!projected) {
    for (Index i = 0; i < points.rows(); ++i) {
      std::ranges::copy(points.row(i), placed.points.row(i).begin());
    }
  }
  const auto axis = [&](int column) {
    return column_axis(placed.points, column,
                       projected ? fmt::format("principal component {} ({:.0f}% of variance)",
                                               column + 1, 100 * projection.shares[column])
                                 : fmt::format("column {}", column));
  };
  placed.x = axis(0);
  placed.y = axis(1);
  // An upright line needs its second axis.
  const auto [left, right] = std::ranges::minmax(placed.points.transposed().row(0));
  if (projection.shares[1] == 0 && (left < right || projection.shares[0] == 0)) {
    spread_into_lanes(placed, groups, canvas);
  }
  return placed;
}

}  // namespace

void draw_scatter(const ScatterPlot& plot, const Box& box, Canvas& canvas) {
  const Matrix& all = plot.points;
  std::vector<int> shown = spread_sample(all.rows(), ScatterPlot::kMostPoints, 0);
  if (std::ssize(shown) < all.rows()) {
    canvas.remark(
        fmt::format("A sample of {} of the {} points is drawn.", shown.size(), all.rows()));
  }
  std::erase_if(shown, [&](int row) {
    return !std::ranges::all_of(all.row(row), [](double value) { return std::isfinite(value); });
  });
  if (shown.empty() || all.empty()) {
    return;
  }
  Matrix finite;
  std::vector<std::string> groups;
  for (const int row : shown) {
    finite.append_row(all.row(row));
    groups.push_back(plot.labels.groups.empty() ? "" : plot.labels.groups[row]);
  }
  const auto [points, x, y] = place_points(finite, groups, canvas);
  const Axes axes(x, y, box, canvas);

  const double radius = std::clamp(70 / std::sqrt(points.rows()), 2.0, 4.0);
  canvas.begin_group(R"(fill-opacity="0.75" stroke="#fff" stroke-width="0.4")");
  // Data often comes sorted by class, and the last class would cover the others.
  for (const int i : Random(0).permutation(points.rows())) {
    canvas.circle(axes.at(points(i, 0), points(i, 1)), radius,
                  canvas.palette().color(plot.labels, shown[i]), hover_text(plot.labels, shown[i]));
  }
  canvas.end_group();
}

}  // namespace gromlet::report
