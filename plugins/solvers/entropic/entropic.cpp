// Coupling solvers whose step is a Sinkhorn projection: the entropic one (Peyré, Cuturi and
// Solomon, 2016) and the proximal point method (Xu, Luo, Zha and Carin, 2019).

#include <cmath>
#include <gromlet/numerics/scaling.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/multistart.hpp>
#include <utility>

namespace gromlet {
namespace {

class ProjectingSolver : public MultistartSolver {
 public:
  void declare(Schema& schema) override {
    MultistartSolver::declare(schema);
    schema
        .parameter("epsilon", epsilon_, "The entropy's weight, as a share of the gradient's range.")
        .at_least(1e-12);
    schema.parameter("relative", relative_,
                     "false takes epsilon as it is, and holds the sweeps to 'tolerance' too.");
    schema
        .parameter("least_move", least_move_,
                   "Also stop when a step moves the coupling by less, in the Frobenius norm.")
        .at_least(0);
    schema.parameter("sweeps", sweeps_, "The most Sinkhorn sweeps in each step.").at_least(1);
  }

 protected:
  struct Defaults {
    int iterations;
    int warm_iterations;
    double epsilon;
    int sweeps;
  };

  explicit ProjectingSolver(Defaults defaults)
      : MultistartSolver(defaults.iterations, defaults.warm_iterations),
        epsilon_(defaults.epsilon),
        sweeps_(defaults.sweeps) {}

  /// Sets `scaling`, which holds the last plan, to what exp(−∇F/ε) multiplies.
  virtual void begin_step(const CouplingProblem& problem, Scaling& scaling) const = 0;

 private:
  Solution descend(const CouplingProblem& problem, const PaddedMatrix* start_cost, Budget budget,
                   WarmStart& state, Context& context) const final {
    constexpr double kMarginalTolerance = 1e-4;
    thread_local Scaling scaling;
    thread_local PaddedMatrix gradient;
    Solution best{INFINITY, {0, 0, Stop::kIterationLimit}};
    if (start_cost != nullptr) {
      scaling.reset(problem.marginals, problem.free_columns);
      gradient.assign(*start_cost);
    } else {
      scaling.reset(problem.marginals, problem.free_columns, state.coupling);
      problem.gradient(state.coupling, gradient);
      best.value = objective(problem, state.coupling, gradient);
    }

    // These steps need not descend, so `state` takes a coupling only when it is the best so far.
    double last_value = best.value;
    PaddedMatrix last;
    SolveSummary& summary = best.summary;
    const auto progress = progress_if_large(problem, budget.iterations, context);
    while (summary.iterations < budget.iterations && summary.stop == Stop::kIterationLimit) {
      context.check_interrupt();
      if (progress && summary.iterations > 0) {
        progress->advance();
      }
      begin_step(problem, scaling);
      scaling.tilt(gradient,
                   epsilon_ * (relative_ ? cost_range(gradient, problem.free_columns) : 1));
      scaling.repeat_column_scaling();
      scaling.project(sweeps_, relative_ ? kMarginalTolerance : budget.tolerance);
      const PaddedMatrix& coupling = scaling.rounded();
      problem.gradient(coupling, gradient);
      const double value = objective(problem, coupling, gradient);
      if (value < best.value) {
        best.value = value;
        state.coupling.assign(coupling);
      }
      ++summary.iterations;
      summary.gap = std::abs(value - std::exchange(last_value, value));
      if (summary.gap <= budget.tolerance * std::abs(value) || is_at_rest(coupling, last)) {
        summary.stop = value - best.value <= summary.gap ? Stop::kConverged : Stop::kNoProgress;
      }
    }
    return best;
  }

  /// Makes `last` this coupling.
  bool is_at_rest(const PaddedMatrix& coupling, PaddedMatrix& last) const {
    if (least_move_ == 0) {
      return false;
    }
    double move = INFINITY;
    if (!last.empty()) {
      simd::blend(1, last, -1, coupling);
      move = std::sqrt(simd::dot(last, last));
    }
    last.assign(coupling);
    return move < least_move_;
  }

  double least_move_ = 0;
  double epsilon_;
  bool relative_ = true;
  int sweeps_;
};

class ProximalPoint final : public ProjectingSolver {
 public:
  ProximalPoint()
      : ProjectingSolver({.iterations = 50, .warm_iterations = 5, .epsilon = 0.05, .sweeps = 10}) {}

 private:
  void begin_step(const CouplingProblem& /*problem*/, Scaling& /*scaling*/) const override {}
};

class Entropic final : public ProjectingSolver {
 public:
  Entropic()
      : ProjectingSolver({.iterations = 20, .warm_iterations = 2, .epsilon = 0.01, .sweeps = 100}) {
  }

 private:
  void begin_step(const CouplingProblem& problem, Scaling& scaling) const override {
    scaling.reset(problem.marginals, problem.free_columns);
  }
};

GROMLET_COMPONENT(ProximalPoint, "proximal-point",
                  "KL proximal steps; the coupling sharpens as it goes.");
GROMLET_COMPONENT(Entropic, "entropic", "Entropic steps; the coupling stays smooth.");

}  // namespace
}  // namespace gromlet
