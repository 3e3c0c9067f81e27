#include "report/projection.hpp"

#include <gromlet/eigen.hpp>
#include <gromlet/numerics/symmetric_eigen.hpp>

namespace gromlet::report {

Projection principal_plane(Matrix points) {
  Projection projection{Matrix(points.rows(), 2)};
  auto centered = view(points);
  centered.rowwise() -= centered.colwise().mean().eval();
  const double total = centered.squaredNorm();
  if (!(total > 0 && std::isfinite(total))) {
    return projection;
  }
  // Both products have the same eigenvalues, so the smaller one is decomposed.
  const bool is_wide = points.columns() > points.rows();
  const Eigensystem eigen = symmetric_eigen(is_wide ? to_matrix(centered * centered.transpose())
                                                    : to_matrix(centered.transpose() * centered));
  for (Index axis = 0; axis < std::min<Index>(2, std::ssize(eigen.values)); ++axis) {
    // An axis that holds only rounding errors stays 0, or the plot would stretch them.
    if (eigen.values[axis] > 1e-14 * total) {
      const Eigen::VectorXd direction = view(eigen.vectors).col(axis);
      view(projection.points).col(axis) =
          is_wide ? Eigen::VectorXd(std::sqrt(eigen.values[axis]) * direction)
                  : Eigen::VectorXd(centered * direction);
      projection.shares[axis] = eigen.values[axis] / total;
    }
  }
  return projection;
}

}  // namespace gromlet::report
