#pragma once

// Optional: no interface uses Eigen, so only the files that do algebra pay for compiling it.

#include <Eigen/Core>
#include <gromlet/matrix.hpp>

namespace gromlet {

using RowMajorMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

inline Eigen::Map<RowMajorMatrix> view(Matrix& matrix) {
  return {matrix.data(), matrix.rows(), matrix.columns()};
}

inline Eigen::Map<const RowMajorMatrix> view(const Matrix& matrix) {
  return {matrix.data(), matrix.rows(), matrix.columns()};
}

template <class Expression>
Matrix to_matrix(const Eigen::MatrixBase<Expression>& expression) {
  Matrix matrix(expression.rows(), expression.cols());
  view(matrix) = expression;
  return matrix;
}

}  // namespace gromlet
