#pragma once

#include "report/canvas.hpp"

namespace gromlet::report {

struct Tick {
  double value = 0;
  std::string label;
};

/// A range of values with its ticks.
struct Axis {
  double low = 0;
  double high = 1;
  bool logarithmic = false;
  std::vector<Tick> ticks = {};
  std::string title = {};

  /// From 0 at `low` to 1 at `high`.
  double share(double value) const;
};

/// Holds the finite ones of `values` with a margin. Whole values get whole ticks.
Axis linear_axis(std::span<const double> values);

/// Draws a grid, ticks and titles, and then places values inside them.
class Axes {
 public:
  Axes(Axis x, Axis y, const Box& box, Canvas& canvas);
  Point at(double x, double y) const;

 private:
  Axis x_;
  Axis y_;
  Box area_;
};

}  // namespace gromlet::report
