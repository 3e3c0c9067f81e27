#pragma once

// Kernel ridge regression. Classes are regressed as 1 and 0.

#include <gromlet/numerics/cholesky.hpp>

#include "machine.hpp"
#include "views.hpp"

namespace gromlet::predict {

class Ridge {
 public:
  /// `kernel` has a column for each of `training`; or for fewer, the landmarks, which are then all
  /// that the solution is built on.
  Ridge(const View& kernel, std::span<const int> training, const Targets& targets);

  /// The machine has the kernel's columns.
  Machine fit(double penalty) const;

 private:
  /// The responses that the same graphs have, and so share one system of equations.
  struct Batch {
    std::vector<int> graphs;
    std::vector<Index> outputs = {};
    std::optional<SymmetricSystem> products = {};  ///< With landmarks: KᵀWK.
  };

  void add_products(Batch& batch) const;
  SymmetricSystem system_for(const Batch& batch, double penalty, double jitter) const;
  SymmetricSystem factorized(const Batch& batch, double penalty) const;

  const Matrix& values_;
  const std::vector<int>& column_of_;
  const Targets& targets_;
  std::vector<int> landmarks_;  // By column; empty if every training graph has one.
  std::vector<Batch> batches_;
};

/// Whether the kernel between the training graphs has no eigenvalue below −`margin`.
bool is_nearly_definite(const View& kernel, std::span<const int> training, double margin);
/// A row for each eigenvector of a negative eigenvalue, with the kernel's columns.
Matrix negative_directions(const View& kernel, std::span<const int> training);
/// Removes those directions from each row. For the training graphs, that sets their eigenvalues to
/// 0.
void remove_directions(const Matrix& directions, Matrix& rows);

}  // namespace gromlet::predict
