#pragma once

#include "space.hpp"

namespace gromlet::fgw {

/// Adds ν = Sᵀ1 to the one row of `sums`.
void add_column_sums(const PaddedMatrix& coupling, PaddedMatrix& sums);
void add_column_sums(std::span<const Entry> plan, PaddedMatrix& sums);

/// result(i, j) = scale · ‖x_i − y_j‖²
void squared_feature_distances(const Space& first, const Space& second, double scale,
                               PaddedMatrix& result);

/// Throws InputError unless there is memory to solve such a pair, given `held` values already.
/// Returns how many values that takes.
double require_room(Index rows, Index columns, double held = 0);

/// F(S) = (1−α) Σ M_ij^q S_ij + α Σ |C1_ik − C2_jl|^q S_ij S_kl, without the four-index tensor.
///
/// For q = 2 with fixed columns, the squares of C1 and C2 are constant and Q(S) = −4α C1 S C2.
/// Otherwise each term is split into what it would be if C1_ik were 0, which needs only the column
/// sums of S, and a correction for each non-zero of C1.
class Problem final : public CouplingProblem {
 public:
  /// Sets it to a pair, in the memory that it has. From then on, any threads may share it.
  void reset(const Space& first, const Space& second, const Objective& objective);

  void gradient(const PaddedMatrix& coupling, PaddedMatrix& result) const override;
  void gradient(std::span<const Entry> plan, PaddedMatrix& result) const override;
  bool start_cost(int variant, PaddedMatrix& result) const override;

 private:
  template <class Coupling>
  void any_gradient(const Coupling& coupling, PaddedMatrix& result) const;
  void set_feature_cost();
  /// (|value − C2|^q − |C2|^q) / value
  void write_correction(double value, PaddedMatrix& correction) const;

  double most_values_ = 0;  // That this thread has had to hold.
  const Space* first_ = nullptr;
  const Space* second_ = nullptr;
  const Objective* objective_ = nullptr;
  const PaddedMatrix* second_structure_ = nullptr;  // C2
  PaddedMatrix second_structure_copy_;
  bool needs_column_sums_ = false;
  PaddedMatrix second_losses_;     // |C2|^q, if it needs the column sums.
  PaddedMatrix first_correction_;  // For the least value of C1, which is often its only one.
};

}  // namespace gromlet::fgw
