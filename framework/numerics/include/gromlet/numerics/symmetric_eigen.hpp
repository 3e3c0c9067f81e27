#pragma once

#include <gromlet/matrix.hpp>

namespace gromlet {

struct Eigensystem {
  std::vector<double> values;  ///< Largest first.
  Matrix vectors;              ///< Orthonormal; a column per value.
};

Eigensystem symmetric_eigen(const Matrix& matrix);

}  // namespace gromlet
