#pragma once

#include <gromlet/interfaces/coupling_solver.hpp>

namespace gromlet {

/// A coupling solver that descends from one or more starts and keeps the best. It declares
/// `starts`, `iterations`, `warm_iterations` and `tolerance`.
class MultistartSolver : public CouplingSolver {
 public:
  void declare(Schema& schema) override;
  Solution solve(const CouplingProblem& problem, WarmStart& state, Context& context) const final;
  bool handles_free_columns() const override { return true; }

 protected:
  struct Budget {
    int iterations;
    double tolerance;
    /// Stop after a step that lowers the value by less than this share.
    double least_gain = 0;
  };

  /// `small_iterations` is what `iterations: auto` gives small problems.
  MultistartSolver(int small_iterations, int warm_iterations)
      : small_iterations_(small_iterations), warm_iterations_(warm_iterations) {}

  /// Descends from the transport plan of `start_cost`, or from `state` if that is null. From
  /// `state`, the value must not rise.
  virtual Solution descend(const CouplingProblem& problem, const PaddedMatrix* start_cost,
                           Budget budget, WarmStart& state, Context& context) const = 0;

  /// May write a cost to start from before the problem's own, and lower the budget for it.
  virtual bool search_start(const CouplingProblem& problem, PaddedMatrix& cost, Budget& budget,
                            Context& context) const;

  /// Null for a problem that is solved too quickly to be worth a progress bar.
  static std::unique_ptr<Progress> progress_if_large(const CouplingProblem& problem, Index steps,
                                                     Context& context);

  bool has_auto_iterations() const { return !iterations_; }

 private:
  int iterations_for(const CouplingProblem& problem) const;

  int starts_ = 1;
  std::optional<int> iterations_;
  int small_iterations_;
  int warm_iterations_;
  double tolerance_ = 1e-6;
};

/// F(S), given ∇F(S).
double objective(const CouplingProblem& problem, const PaddedMatrix& coupling,
                 const PaddedMatrix& gradient);

}  // namespace gromlet
