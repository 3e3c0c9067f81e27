#pragma once

// Sinkhorn's matrix scaling, which all the entropic solvers are built on.

#include <gromlet/interfaces/transport_solver.hpp>

namespace gromlet {

/// The spread of `cost` once each row's and then each column's least entry is taken off, since
/// those constants do not change a transport problem. ε is given as a share of it. Never 0.
double cost_range(const PaddedMatrix& cost, bool free_columns = false);

/// The KL projection of exp(log_kernel) onto the couplings, kept as logarithms so that any ε works.
class Scaling {
 public:
  /// Starts from μνᵀ.
  void reset(const Marginals& marginals, bool free_columns = false);
  /// Starts from `coupling`, blended with a little of μνᵀ, because zeros would stay zero.
  void reset(const Marginals& marginals, bool free_columns, const PaddedMatrix& coupling);

  /// plan ← plan ∘ exp(−cost / epsilon)
  void tilt(const PaddedMatrix& cost, double epsilon);
  /// Scales rows and columns in turn, until the marginals are within `tolerance` in L1.
  SolveSummary project(Index sweeps, double tolerance);
  /// Multiplies the columns by what they were multiplied by since the last call. In a
  /// proximal loop, that is a good guess at what the next projection will do.
  void repeat_column_scaling();

  /// The plan, rounded onto the marginals (Altschuler, Weed and Rigollet, 2017).
  const PaddedMatrix& rounded();

 private:
  void normalize_in_logs();
  double scale_once();
  void absorb_factors();

  Marginals marginals_;
  bool free_columns_ = false;
  PaddedMatrix logs_;
  PaddedMatrix plan_;
  std::vector<double> row_factors_;
  std::vector<double> column_factors_;
  std::vector<double> column_sums_;
  std::vector<double> column_history_;
};

/// Replaces `entries` with the non-zero entries of `matrix`.
void list_entries(const PaddedMatrix& matrix, std::vector<Entry>& entries);

}  // namespace gromlet
