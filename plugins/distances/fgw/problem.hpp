#pragma once

#include <gromlet/numerics/annealing.hpp>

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

/// F(S) = (1−α) Σ M_ij^q S_ij + α Σ L(C1_ik, C2_jl) S_ij S_kl, without the four-index tensor.
///
/// The square and KL losses split as f1(a) + f2(b) − h1(a)h2(b). With fixed marginals the first two
/// are constant, and for the square Q(S) = −4α C1 S C2. For other powers, each term is split into
/// what it would be if C1_ik were 0, which needs only the column sums of S, and a correction for
/// each non-zero of C1.
class Problem final : public CouplingProblem, public SumOfProducts {
 public:
  /// Sets it to a pair, in the memory that it has. From then on, any threads may share it.
  void reset(const Space& first, const Space& second, const Objective& objective);
  /// After reset(), for bare spaces. `cost` stands for M^q, and may be empty. The first start then
  /// follows the gradient at `guide`, which must outlive the solve.
  void take_matrices(const Matrix& cost, double scale, const PaddedMatrix& guide);

  void gradient(const PaddedMatrix& coupling, PaddedMatrix& result) const override;
  void gradient(std::span<const Entry> plan, PaddedMatrix& result) const override;
  bool start_cost(int variant, PaddedMatrix& result) const override;
  std::span<const ProductTerm> products() const override { return products_; }

 private:
  /// Adds weight · Σ_kl L(left_ik, right_lj) S_kl to the gradient. A pair of layers has one term if
  /// both are symmetric, and else one for each way round.
  struct Term {
    const Layer* left = nullptr;
    const Layer* right = nullptr;
    double weight = 0;
    const PaddedMatrix* own_factor = nullptr;  // h2(right), if the layer has it as it is.
    PaddedMatrix copied_factor;
    PaddedMatrix losses;            // f2(right), if it needs the column sums.
    PaddedMatrix row_losses;        // The same for a dense left, transposed.
    PaddedMatrix first_correction;  // For the least value of `left`, which is often its only one.
  };

  void add_terms(const Layer& left, const Layer& right);
  void add_term(const Layer& left, const Layer& right, double weight);
  template <class Coupling>
  void any_gradient(const Coupling& coupling, PaddedMatrix& result) const;
  template <class Coupling>
  void add_marginal_terms(const Coupling& coupling, PaddedMatrix& result) const;
  void set_feature_cost();
  /// (|value − right|^q − |right|^q) / value
  void write_correction(const Term& term, double value, PaddedMatrix& correction) const;

  double most_values_ = 0;  // That this thread has had to hold.
  const Space* first_ = nullptr;
  const Space* second_ = nullptr;
  const Objective* objective_ = nullptr;
  const PaddedMatrix* guide_ = nullptr;
  bool needs_column_sums_ = false;
  bool needs_row_sums_ = false;
  std::vector<Term> terms_;  // Those beyond the count only keep their memory.
  std::size_t term_count_ = 0;
  std::vector<ProductTerm> products_;
};

}  // namespace gromlet::fgw
