#include <algorithm>
#include <cmath>
#include <gromlet/context.hpp>
#include <gromlet/numerics/duals.hpp>
#include <gromlet/numerics/simd.hpp>

namespace gromlet {

// Bellman and Ford's shortest paths, since a degenerate plan's entries alone do not fix them.
Duals duals_of(const PaddedMatrix& cost, std::span<const Entry> plan) {
  constexpr double kDust = 1e-14;  // Mass that rounding leaves on any cell.
  const double tolerance = 1e-13 * simd::largest_magnitude(cost);
  Duals duals{std::vector<double>(cost.rows()), std::vector<double>(cost.columns(), INFINITY)};
  std::vector<char> has_risen(cost.rows(), 1);
  for (Index round = 0; round <= cost.rows() && std::ranges::count(has_risen, 1) > 0; ++round) {
    throw_if_interrupted();
    for (Index i = 0; i < cost.rows(); ++i) {
      for (Index j = 0; has_risen[i] != 0 && j < cost.columns(); ++j) {
        duals.columns[j] = std::min(duals.columns[j], cost(i, j) - duals.rows[i]);
      }
      has_risen[i] = 0;
    }
    for (const auto& [i, j, mass] : plan) {
      if (mass > kDust && cost(i, j) - duals.columns[j] > duals.rows[i] + tolerance) {
        duals.rows[i] = cost(i, j) - duals.columns[j];
        has_risen[i] = 1;
      }
    }
  }
  // A row without mass is as high as it may be.
  for (Index i = 0; i < cost.rows(); ++i) {
    duals.rows[i] = INFINITY;
    for (Index j = 0; j < cost.columns(); ++j) {
      duals.rows[i] = std::min(duals.rows[i], cost(i, j) - duals.columns[j]);
    }
  }
  return duals;
}

}  // namespace gromlet
