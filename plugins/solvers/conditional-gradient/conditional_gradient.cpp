// Conditional gradient (Frank-Wolfe) with an exact line search.
//
// F is quadratic, so its gradient is affine in the coupling. Each step therefore needs only the
// gradient at a sparse vertex V, and blends it into the gradient at S.

#include <algorithm>
#include <cmath>
#include <gromlet/blame.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/multistart.hpp>

#include "annealed_start.hpp"

namespace gromlet {
namespace {

struct Scratch {
  PaddedMatrix gradient;         // ∇F(S)
  PaddedMatrix vertex_gradient;  // ∇F(V)
  std::vector<Entry> vertex;     // V
};

/// With free columns, each row simply takes its cheapest one.
double cheapest_columns(const PaddedMatrix& cost, std::span<const double> masses,
                        std::vector<Entry>& plan) {
  plan.resize(cost.rows());
  for (int i = 0; i < cost.rows(); ++i) {
    plan[i] = {i, simd::cheapest_column(cost, i), masses[i]};
  }
  return simd::dot(cost, plan);
}

class ConditionalGradient : public MultistartSolver {
 public:
  ConditionalGradient() : MultistartSolver(16, 1) {}

  void declare(Schema& schema) override {
    MultistartSolver::declare(schema);
    schema
        .parameter("absolute_tolerance", absolute_tolerance_,
                   "Also stop when the gap is this small.")
        .at_least(0);
    schema
        .parameter("annealing", annealing_,
                   "Steps of annealing that find the first start; graphs of over 100 nodes take "
                   "more. auto: 14 where that saves time, and otherwise none.")
        .at_least(0);
    schema.slot("transport", transport_, "network-simplex",
                "Solves the linear problem of each step.");
  }

  bool leaves_cells_empty() const override { return transport_->exact(); }

 protected:
  std::optional<int> annealing_;

 private:
  bool search_start(const CouplingProblem& problem, PaddedMatrix& cost, Budget& budget,
                    Context& context) const override {
    constexpr int kQuickSteps = 14;
    const int steps = annealing_ ? *annealing_ : (annealing_pays(problem) ? kQuickSteps : 0);
    if (steps == 0 || !write_annealed_cost(problem, steps, cost, context)) {
      // Between large dense structures each step is dear, and dozens of them gain next to nothing.
      if (has_auto_iterations() && is_large_and_dense(problem)) {
        budget.least_gain = 1e-4;
      }
      return false;
    }
    // Annealing has done what the later, smaller steps would.
    if (has_auto_iterations()) {
      budget.least_gain = std::min(0.04 / steps, 1.5 / steps / problem.linear.columns());
    }
    return true;
  }

  /// Sets `vertex` to the coupling that minimises ⟨cost, V⟩, and returns that minimum.
  double linear_step(const CouplingProblem& problem, const PaddedMatrix& cost, Basis& basis,
                     std::vector<Entry>& vertex, Context& context) const {
    return problem.free_columns
               ? cheapest_columns(cost, problem.marginals.rows, vertex)
               : blaming(*transport_, [&] {
                   return transport_->solve(cost, problem.marginals, basis, vertex, context);
                 }).value;
  }

  Solution descend(const CouplingProblem& problem, const PaddedMatrix* start_cost, Budget budget,
                   WarmStart& state, Context& context) const override {
    thread_local Scratch scratch;
    auto& [gradient, vertex_gradient, vertex] = scratch;
    PaddedMatrix& coupling = state.coupling;
    if (start_cost != nullptr) {
      linear_step(problem, *start_cost, state.basis, vertex, context);
      coupling.reset(problem.linear.rows(), problem.linear.columns());
      simd::add(1, vertex, coupling);
      problem.gradient(vertex, gradient);
    } else {
      problem.gradient(coupling, gradient);
    }
    double linear = simd::dot(problem.linear, coupling);        // ⟨L, S⟩
    double quadratic = simd::dot(gradient, coupling) - linear;  // ⟨Q(S), S⟩
    const auto value = [&] { return problem.constant + linear + quadratic / 2; };

    SolveSummary summary{0, 0, Stop::kIterationLimit};
    const auto progress = progress_if_large(problem, budget.iterations, context);
    while (summary.iterations < budget.iterations) {
      context.check_interrupt();
      if (progress && summary.iterations > 0) {
        progress->advance();
      }
      ++summary.iterations;
      const double at_vertex = linear_step(problem, gradient, state.basis, vertex, context);
      // F(S + t(V − S)) = F(S) + slope·t + curvature·t²
      const double slope = at_vertex - linear - quadratic;
      const double rounding = 1e-14 * (std::abs(linear) + std::abs(quadratic));
      summary.gap = std::max(0.0, -slope);
      if (summary.gap <=
          std::max(budget.tolerance * std::abs(value()), absolute_tolerance_) + rounding) {
        summary.stop = slope > 1e4 * rounding ? Stop::kNoProgress : Stop::kConverged;
        break;
      }
      problem.gradient(vertex, vertex_gradient);
      const double vertex_linear = simd::dot(problem.linear, vertex);
      const double vertex_quadratic = simd::dot(vertex_gradient, vertex) - vertex_linear;
      const double cross = at_vertex - vertex_linear;  // ⟨Q(S), V⟩
      const double curvature = (vertex_quadratic - 2 * cross + quadratic) / 2;
      const double step = 2 * curvature > -slope ? -slope / (2 * curvature) : 1;

      const double rest = 1 - step;
      linear = rest * linear + step * vertex_linear;
      quadratic =
          rest * rest * quadratic + 2 * rest * step * cross + step * step * vertex_quadratic;
      simd::blend(rest, coupling, 0, coupling);
      simd::add(step, vertex, coupling);
      if (-(slope + curvature * step) * step < budget.least_gain * std::abs(value())) {
        summary.stop = Stop::kNoProgress;
        break;
      }
      simd::blend(rest, gradient, step, vertex_gradient);
    }
    return {value(), summary};
  }

  double absolute_tolerance_ = 0;
  Slot<TransportSolver> transport_;
};

class Annealed final : public ConditionalGradient {
 public:
  Annealed() { annealing_ = 48; }

  bool yields_its_name() const override { return true; }
};

GROMLET_COMPONENT(Annealed, "annealed",
                  "Slow annealing, then Frank-Wolfe steps; for low values and large graphs.");
GROMLET_COMPONENT(ConditionalGradient, "conditional-gradient",
                  "Frank-Wolfe steps with an exact line search; fast, and never rises.");

}  // namespace
}  // namespace gromlet
