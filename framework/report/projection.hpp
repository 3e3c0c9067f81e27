#pragma once

#include <array>
#include <gromlet/matrix.hpp>

namespace gromlet::report {

struct Projection {
  Matrix points;                      ///< Two columns, centred.
  std::array<double, 2> shares = {};  ///< Of the variance.
};

/// The rows of `points` along their first two principal components.
Projection principal_plane(Matrix points);

}  // namespace gromlet::report
