#include "report/axes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/markup.hpp"

namespace gromlet::report {
namespace {

/// 1, 2 or 5 times a power of ten.
double round_step(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (factor * power >= least) {
      return factor * power;
    }
  }
  return 10 * power;
}

double widest_label(const Axis& axis) {
  double widest = 0;
  for (const Tick& tick : axis.ticks) {
    widest = std::max(widest, text_width(tick.label));
  }
  return widest;
}

}  // namespace

double Axis::share(double value) const {
  return logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
}

Axis linear_axis(std::span<const double> values) {
  constexpr double kMostSteps = 6;
  constexpr double kLargest = 1e300;  // So that differences stay finite.
  double low = kLargest;
  double high = -kLargest;
  bool whole = true;
  for (const double value : values) {
    if (std::abs(value) < kLargest) {
      low = std::min(low, value);
      high = std::max(high, value);
      whole = whole && value == std::round(value);
    }
  }
  if (low > high) {
    low = high = 0;
  }
  const double size = std::max(std::abs(low), std::abs(high));
  const bool flat = high - low <= std::max(1e-9 * size, 1 / kLargest);
  const double margin = flat ? (size > 1 / kLargest ? 0.1 * size : 1) : 0.05 * (high - low);
  Axis axis{low - margin, high + margin};
  const double step = std::max(round_step((axis.high - axis.low) / kMostSteps), whole ? 1.0 : 0.0);
  const int digits = static_cast<int>(std::log10(std::max(1.0, (size + margin) / step))) + 2;
  for (auto count = static_cast<long>(std::ceil(axis.low / step)); count * step <= axis.high;
       ++count) {
    axis.ticks.push_back({count * step, rounded(count * step, digits)});
  }
  return axis;
}

Axes::Axes(Axis x, Axis y, const Box& box, Canvas& canvas)
    : x_(std::move(x)),
      y_(std::move(y)),
      area_(box.inset(widest_label(y_) + (y_.title.empty() ? 10 : 28), 4, 10,
                      x_.title.empty() ? 22 : 38)) {
  const std::string grid = fmt::format(R"(stroke="{}")", kFaint);
  for (const Tick& tick : y_.ticks) {
    const double level = at(x_.low, tick.value).y;
    canvas.line({area_.x, level}, {area_.right(), level}, grid);
    canvas.text({area_.x - 6, level}, tick.label, {.anchor = "end"});
  }
  const double room = std::max(60.0, area_.width / std::max<Index>(1, std::ssize(x_.ticks)) - 6);
  double taken_until = box.x - room;
  for (const Tick& tick : x_.ticks) {
    const double place = at(tick.value, y_.low).x;
    const double half = std::min(room, text_width(tick.label)) / 2;
    if (place - half >= taken_until) {
      canvas.line({place, area_.y}, {place, area_.bottom()}, grid);
      canvas.text({place, area_.bottom() + 12}, tick.label, {.room = room});
      taken_until = place + half + 4;
    }
  }
  canvas.line({area_.x, area_.bottom()}, {area_.right(), area_.bottom()},
              fmt::format(R"(stroke="{}")", kMuted));
  canvas.text({area_.center().x, area_.bottom() + 29}, x_.title,
              {.color = kInk, .room = area_.width});
  canvas.text({box.x + 8, area_.center().y}, y_.title,
              {.color = kInk, .upright = true, .room = area_.height});
}

Point Axes::at(double x, double y) const {
  return {area_.x + x_.share(x) * area_.width, area_.bottom() - y_.share(y) * area_.height};
}

}  // namespace gromlet::report
