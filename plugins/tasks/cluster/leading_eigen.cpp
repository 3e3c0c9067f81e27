#include "leading_eigen.hpp"

#include <Spectra/SymEigsSolver.h>

#include <algorithm>
#include <gromlet/eigen.hpp>
#include <gromlet/random.hpp>
#include <gromlet/toolkit/representation.hpp>

namespace gromlet::cluster {
namespace {

/// Up to here a full decomposition takes under a second, and it never misses a repeated eigenvalue.
constexpr Index kLargestDense = 500;

/// P·(matrix + shift·I), as Spectra wants it, where P takes out the `known` eigenvectors. Its
/// stopping rule is relative to each eigenvalue, so without the shift those near 0 would never
/// converge.
struct ShiftedProduct {
  using Scalar = double;

  Index rows() const { return matrix.rows(); }
  Index cols() const { return matrix.rows(); }
  void perform_op(const double* in, double* out) const {
    throw_if_interrupted();
    const Eigen::Map<const Eigen::VectorXd> vector(in, rows());
    Eigen::Map<Eigen::VectorXd> result(out, rows());
    for (Index row = 0; row < rows(); ++row) {
      result[row] = view(matrix).row(row).dot(vector) + shift * in[row];
    }
    for (Index column = 0; column < known.cols(); ++column) {
      result -= known.col(column).dot(result) * known.col(column);
    }
  }

  const Matrix& matrix;
  double shift = 0;
  Eigen::MatrixXd known;
};

/// Lanczos's method from one vector sees only one direction of a repeated eigenvalue, and reports
/// success. So it is run again beside the vectors found so far, until it finds nothing larger.
Eigensystem lanczos(const Matrix& matrix, Index count) {
  constexpr double kTolerance = 1e-9;
  ShiftedProduct product{matrix, 1e-3 * view(matrix).norm(), Eigen::MatrixXd(matrix.rows(), 0)};
  std::vector<double> values;
  std::vector<int> leading;
  for (Index wanted = count;; wanted = 1) {
    Spectra::SymEigsSolver<ShiftedProduct> solver(product, wanted, 2 * wanted + 20);
    if (values.empty()) {
      solver.init();
    } else {
      Random random(values.size());
      std::vector<double> start(matrix.rows());
      std::ranges::generate(start, [&] { return random.normal(); });
      solver.init(start.data());
    }
    solver.compute(Spectra::SortRule::LargestAlge, 300, kTolerance);
    if (solver.info() != Spectra::CompInfo::Successful) {
      return symmetric_eigen(matrix);
    }
    const Eigen::VectorXd more = solver.eigenvalues();
    // At or below the shift, a value is negligible or negative, and its vector goes unused.
    if (!values.empty() && more[0] <= std::max(values[leading.back()], product.shift) +
                                          10 * kTolerance * values[leading.front()]) {
      break;
    }
    values.insert(values.end(), more.begin(), more.end());
    product.known.conservativeResize(Eigen::NoChange, std::ssize(values));
    product.known.rightCols(wanted) = solver.eigenvectors();
    leading = first_positions(std::ssize(values));
    std::ranges::stable_sort(leading, std::greater<>(), [&](int at) { return values[at]; });
    leading.resize(count);
  }
  Eigensystem found{{}, to_matrix(product.known(Eigen::all, leading))};
  for (const int at : leading) {
    found.values.push_back(values[at] - product.shift);
  }
  return found;
}

}  // namespace

Eigensystem leading_eigen(const Matrix& matrix, Index count) {
  count = std::min(count, matrix.rows());
  if (view(matrix).isZero(0)) {
    return {std::vector<double>(count), Matrix(matrix.rows(), count)};
  }
  const bool small = matrix.rows() <= std::max(kLargestDense, 4 * count);
  Eigensystem found = small ? symmetric_eigen(matrix) : lanczos(matrix, count);
  found.values.resize(count);
  found.vectors = to_matrix(view(found.vectors).leftCols(count));
  return found;
}

}  // namespace gromlet::cluster
