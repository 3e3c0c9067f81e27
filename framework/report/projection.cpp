#include "report/projection.hpp"

#include <cmath>
#include <gromlet/random.hpp>
#include <numeric>

namespace gromlet::report {
namespace {

double dot(std::span<const double> left, std::span<const double> right) {
  return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

void add_scaled(std::span<double> sum, double factor, std::span<const double> term) {
  for (std::size_t i = 0; i < sum.size(); ++i) {
    sum[i] += factor * term[i];
  }
}

/// By power iteration: the host has no eigensolver, and a picture needs few digits.
std::vector<double> leading_direction(const Matrix& points, Random& random) {
  constexpr int kMostIterations = 60;
  std::vector<double> direction(points.columns());
  for (double& entry : direction) {
    entry = random.normal();
  }
  for (int iteration = 0; iteration < kMostIterations; ++iteration) {
    std::vector<double> next(points.columns());
    for (Index i = 0; i < points.rows(); ++i) {
      add_scaled(next, dot(points.row(i), direction), points.row(i));
    }
    const double length = std::sqrt(dot(next, next));
    for (double& entry : next) {
      entry = length > 0 ? entry / length : 0;
    }
    direction.swap(next);
    if (iteration > 0 && dot(direction, next) > 1 - 1e-9) {
      break;
    }
  }
  return direction;
}

}  // namespace

Projection principal_plane(Matrix points) {
  std::vector<double> mean(points.columns());
  for (Index i = 0; i < points.rows(); ++i) {
    add_scaled(mean, 1.0 / points.rows(), points.row(i));
  }
  for (Index i = 0; i < points.rows(); ++i) {
    add_scaled(points.row(i), -1, mean);
  }
  const double total = dot(points.values(), points.values());
  Projection projection{Matrix(points.rows(), 2)};
  Random random(0);
  // Rounding errors alone would be stretched over the whole second axis.
  for (Index axis = 0; axis < 2 && dot(points.values(), points.values()) > 1e-20 * total; ++axis) {
    const std::vector<double> direction = leading_direction(points, random);
    for (Index i = 0; i < points.rows(); ++i) {
      const double along = projection.points(i, axis) = dot(points.row(i), direction);
      add_scaled(points.row(i), -along, direction);
      projection.shares[axis] += along * along / total;
    }
  }
  return projection;
}

}  // namespace gromlet::report
