#pragma once

#include <gromlet/matrix.hpp>

namespace gromlet {

struct Duals {
  std::vector<double> rows;
  std::vector<double> columns;
};

/// For an optimal transport `plan`: u and v with u_i + v_j ≤ cost_ij, and equal where it has mass.
Duals duals_of(const PaddedMatrix& cost, std::span<const Entry> plan);

}  // namespace gromlet
