#pragma once

#include <algorithm>
#include <span>

namespace gromlet::descriptors {

/// Counts `value` in one of the equal bins from 0 to `reach`. The last also takes all beyond.
inline void count_in(std::span<double> bins, double reach, double value) {
  constexpr double kRounding = 1e-7;  // Whole numbers often lie on the border of two bins.
  const double place = std::clamp(value / reach * bins.size() + kRounding, 0.0, bins.size() - 1.0);
  ++bins[static_cast<std::size_t>(place)];
}

}  // namespace gromlet::descriptors
