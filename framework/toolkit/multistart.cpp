#include <algorithm>
#include <bit>
#include <gromlet/numerics/scaling.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/random.hpp>
#include <gromlet/toolkit/multistart.hpp>

namespace gromlet {
namespace {

/// Shakes the gradient at the best coupling so far, by an amount that varies between starts.
void shaken_cost(const CouplingProblem& problem, const PaddedMatrix& best, int start,
                 PaddedMatrix& cost) {
  Random random(mix(problem.seed, start));
  problem.gradient(best, cost);
  const double amount = random.uniform() * cost_range(cost, problem.free_columns);
  for (Index i = 0; i < cost.rows(); ++i) {
    for (Index j = 0; j < cost.columns(); ++j) {
      cost(i, j) += amount * random.uniform();
    }
  }
}

}  // namespace

void MultistartSolver::declare(Schema& schema) {
  schema
      .parameter("starts", starts_,
                 "Starting points for a new pair. More never give a higher value.")
      .at_least(1);
  const std::string help =
      "The most steps from each start. auto: " + std::to_string(small_iterations_) +
      ", and as many again each time the smaller graph doubles from 64 nodes.";
  schema.parameter("iterations", iterations_, help.c_str()).at_least(1);
  schema
      .parameter("warm_iterations", warm_iterations_,
                 "The most steps from an earlier coupling, as in each round of a dictionary.")
      .at_least(1);
  schema.parameter("tolerance", tolerance_, "Stop when the gap is this share of the value.")
      .at_least(0);
}

std::unique_ptr<Progress> MultistartSolver::progress_if_large(const CouplingProblem& problem,
                                                              Index steps, Context& context) {
  constexpr Index kLargeProblem = 250'000;  // Entries.
  if (problem.linear.size() < kLargeProblem) {
    return nullptr;
  }
  context.offer_shortcut("give the distance's 'solver' fewer 'iterations' or 'starts'");
  return context.progress("coupling", steps);
}

bool MultistartSolver::search_start(const CouplingProblem& /*problem*/, PaddedMatrix& /*cost*/,
                                    Budget& /*budget*/, Context& /*context*/) const {
  return false;
}

int MultistartSolver::iterations_for(const CouplingProblem& problem) const {
  const std::size_t nodes = std::min(problem.linear.rows(), problem.linear.columns());
  return iterations_.value_or(small_iterations_ *
                              std::max(1, static_cast<int>(std::bit_width(nodes / 64))));
}

Solution MultistartSolver::solve(const CouplingProblem& problem, WarmStart& state,
                                 Context& context) const {
  if (!state.coupling.empty()) {
    return descend(problem, nullptr, {warm_iterations_, tolerance_}, state, context);
  }
  thread_local PaddedMatrix cost;
  thread_local WarmStart trial;
  const Budget budget = {iterations_for(problem), tolerance_};
  const auto progress = progress_if_large(problem, starts_, context);
  Budget first_budget = budget;
  const bool has_searched = search_start(problem, cost, first_budget, context);
  if (!has_searched) {
    problem.start_cost(0, cost);
  }
  Solution best = descend(problem, &cost, first_budget, state, context);
  // Start n depends only on those before it, so more starts can only lower the best value.
  for (int start = 1; start < starts_; ++start) {
    if (progress) {
      progress->advance();
    }
    if (!problem.start_cost(has_searched ? start - 1 : start, cost)) {
      shaken_cost(problem, state.coupling, start, cost);
    }
    trial.basis.clear();
    const Solution found = descend(problem, &cost, budget, trial, context);
    if (found.value < best.value) {
      best = found;
      state.coupling.assign(trial.coupling);
      state.basis = trial.basis;
    }
  }
  return best;
}

double objective(const CouplingProblem& problem, const PaddedMatrix& coupling,
                 const PaddedMatrix& gradient) {
  return problem.constant +
         (simd::dot(problem.linear, coupling) + simd::dot(gradient, coupling)) / 2;
}

}  // namespace gromlet
