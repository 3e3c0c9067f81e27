#pragma once

#include <gromlet/graph.hpp>

namespace gromlet::formats {

/// Joins each row of `points` to its `count` nearest, or to all within `radius` if that is given.
/// Ties all count, so that the points' order does not matter. Each pair comes once.
std::vector<Edge> nearest_edges(const Matrix& points, int count, std::optional<double> radius);

}  // namespace gromlet::formats
