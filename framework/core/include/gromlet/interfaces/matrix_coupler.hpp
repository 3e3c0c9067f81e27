#pragma once

#include <gromlet/interfaces/transport_solver.hpp>

namespace gromlet {

/// Two structures, to be taken exactly as they are.
struct MatrixPair {
  const Matrix& first;
  const Matrix& second;
  std::span<const double> first_mass;  ///< Positive, with any sum.
  std::span<const double> second_mass;
  const Matrix& cost;   ///< In place of the features' distances; or empty.
  const Matrix& start;  ///< A coupling; or empty for the product of the masses.
  /// Whether to descend from `start`. Otherwise only its gradient guides the first step.
  bool keeps_start = false;
};

/// What a distance may also be, so that `gromlet.ot` can use it.
class MatrixCoupler {
 public:
  virtual ~MatrixCoupler();
  virtual Solution couple(const MatrixPair& pair, Matrix& coupling, Context& context) const = 0;
};

}  // namespace gromlet
