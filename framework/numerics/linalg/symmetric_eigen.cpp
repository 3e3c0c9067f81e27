#include <Eigen/Eigenvalues>
#include <gromlet/eigen.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/numerics/symmetric_eigen.hpp>
#include <stdexcept>

namespace gromlet {

Eigensystem symmetric_eigen(const Matrix& matrix) {
  if (matrix.empty()) {
    return {};
  }
  // The solver's own copy, and the vectors in our order.
  require_memory(2.0 * sizeof(double) * matrix.values().size(),
                 "the eigenvectors of a matrix of " + std::to_string(matrix.rows()) + " rows",
                 "use fewer or smaller graphs");
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(view(matrix));
  if (solver.info() != Eigen::Success) {
    throw std::runtime_error("an eigendecomposition did not converge");
  }
  const Eigen::VectorXd values = solver.eigenvalues().reverse();
  return {{values.begin(), values.end()}, to_matrix(solver.eigenvectors().rowwise().reverse())};
}

}  // namespace gromlet
