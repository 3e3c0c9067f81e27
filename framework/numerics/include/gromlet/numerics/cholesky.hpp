#pragma once

#include <gromlet/matrix.hpp>

namespace gromlet {

/// A large symmetric matrix, kept in tiles that the vector units multiply.
class SymmetricSystem {
 public:
  /// All zeros.
  explicit SymmetricSystem(Index size);

  Index size() const { return size_; }
  /// For row <= column.
  double& at(Index row, Index column) {
    return tile(row / kSide, column / kSide)(row % kSide, column % kSide);
  }
  /// Adds rowsᵀ · rows.
  void add_products(const Matrix& rows);

  /// Replaces it with Cholesky's factor. False if it is not positive definite.
  bool factorize();
  /// Once factorised: replaces the right-hand side with the solution.
  void solve(std::span<double> values) const;

 private:
  static constexpr Index kSide = 64;

  PaddedMatrix& tile(Index row, Index column) { return tiles_[column * (column + 1) / 2 + row]; }
  const PaddedMatrix& tile(Index row, Index column) const {
    return tiles_[column * (column + 1) / 2 + row];
  }
  /// Turns one row of tiles into the factor's.
  bool factorize_band(Index band);

  Index size_;
  Index bands_;
  std::vector<PaddedMatrix> tiles_;  // The upper triangle.
};

}  // namespace gromlet
