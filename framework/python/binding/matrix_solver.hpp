#pragma once

#include <gromlet/interfaces/matrix_coupler.hpp>

#include "host/plan/builder.hpp"
#include "session.hpp"

namespace gromlet::python {

/// A distance or a transport solver that is built once, and then solves problems given as arrays.
/// Masses may have zeros, and any sum.
class MatrixSolver {
 public:
  using Masses = std::vector<double>;
  struct Result {
    Solution solution;
    Matrix coupling;
  };

  MatrixSolver(const host::Registry& registry, const Value& component);

  Result couple(Session& session, const MatrixPair& pair) const;
  /// A row for each pair, with its coupling. Each graph is a structure, features and masses, and
  /// those of one list have equal sizes.
  using Graphs = std::vector<std::tuple<Matrix, Matrix, Masses>>;
  Matrix couple_all(Session& session, const Graphs& rows, const Graphs& columns) const;
  Result transport(Session& session, const Matrix& cost, const Masses& rows,
                   const Masses& columns) const;

 private:
  Result couple_under(Context& context, const MatrixPair& pair) const;

  host::Built built_;
};

/// The dual potentials of an optimal `plan`, each as one row.
std::pair<Matrix, Matrix> potentials_of(const Matrix& cost, const Matrix& plan);

}  // namespace gromlet::python
