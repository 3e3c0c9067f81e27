#include "annealed_start.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/memory.hpp>
#include <gromlet/numerics/annealing.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/random.hpp>

namespace gromlet {
namespace {

/// Costs are divided by the spread of Q, so that these suit any weights.
constexpr double kLastBeta = 40;
constexpr float kNoise = 0.01F;
/// Up to here, a fixed schedule with one sweep a step does as well as one that watches the plan.
constexpr Index kMostNodesForFixedSteps = 100;

std::span<const ProductTerm> products_of(const CouplingProblem& problem) {
  const auto* sum = dynamic_cast<const SumOfProducts*>(&problem);
  return sum != nullptr ? sum->products() : std::span<const ProductTerm>();
}

/// What spread_of() says of products, from the gradients at two random plans.
double probed_spread(const CouplingProblem& problem) {
  Random random(problem.seed);
  std::array<PaddedMatrix, 2> gradients;
  for (PaddedMatrix& gradient : gradients) {
    std::vector<Entry> plan;
    plan.reserve(problem.linear.rows());
    for (int i = 0; i < problem.linear.rows(); ++i) {
      plan.push_back({i, static_cast<int>(random.uniform() * problem.linear.columns()),
                      problem.marginals.rows[i]});
    }
    problem.gradient(plan, gradient);
  }
  simd::blend(1, gradients[0], -1, gradients[1]);
  return std::sqrt(simd::dot(gradients[0], gradients[0]) / problem.linear.columns() / 2);
}

/// The annealing of one problem, in memory that is kept for the next.
class Run {
 public:
  void reset(const CouplingProblem& problem, double spread) {
    if (problem.linear.size() > most_cells_) {
      require_memory(4.0 * sizeof(float) * (problem.linear.size() - most_cells_), "annealing",
                     "give the distance's 'solver' 'annealing: 0'");
      most_cells_ = problem.linear.size();
    }
    problem_ = &problem;
    terms_ = products_of(problem);
    scale_ = 1 / spread;
    annealing_.reset(problem.marginals, problem.free_columns);
    if (!terms_.empty()) {
      linear_.assign(scale_, problem.linear);
      add_noise(kNoise, problem.seed, linear_);
    }
  }

  const FloatMatrix& plan() const { return annealing_.plan(); }

  void step(const Annealing::Step& step, Context& context) {
    set_cost(context);
    annealing_.step(step, context);
  }

  void write_cost(PaddedMatrix& cost, Context& context) {
    set_cost(context);
    annealing_.cost().write(1, cost);
  }

 private:
  void set_cost(Context& context) {
    if (!terms_.empty()) {
      annealing_.set_cost(linear_, scale_, terms_, context);
      return;
    }
    annealing_.plan().write(1 / annealing_.total(), coupling_);
    problem_->gradient(coupling_, gradient_);
    annealing_.cost().assign(scale_, gradient_);
    add_noise(kNoise, problem_->seed, annealing_.cost());
  }

  const CouplingProblem* problem_ = nullptr;
  std::span<const ProductTerm> terms_;
  double scale_ = 1;
  Index most_cells_ = 0;
  Annealing annealing_;
  FloatMatrix linear_;
  PaddedMatrix coupling_;
  PaddedMatrix gradient_;
};

}  // namespace

bool annealing_pays(const CouplingProblem& problem) {
  constexpr Index kSampledRows = 4;
  const auto terms = products_of(problem);
  const auto is_sparse = [](const ProductTerm& term) { return term.left->is_sparse(); };
  if (terms.empty() || !std::ranges::all_of(terms, is_sparse)) {
    return false;
  }
  const double spread = spread_of(terms);
  const PaddedMatrix& linear = problem.linear;
  Index choices = 0;
  for (Index sample = 0; sample < kSampledRows; ++sample) {
    const std::span row(linear.row((2 * sample + 1) * linear.rows() / (2 * kSampledRows)),
                        linear.columns());
    choices += std::ranges::count_if(
        row, [near = std::ranges::min(row) + spread](double cost) { return cost < near; });
  }
  return choices >= 2 * kSampledRows;
}

bool is_large_and_dense(const CouplingProblem& problem) {
  const auto terms = products_of(problem);
  return problem.linear.columns() > kMostNodesForFixedSteps && !terms.empty() &&
         !terms.front().left->is_sparse();
}

bool write_annealed_cost(const CouplingProblem& problem, int steps, PaddedMatrix& cost,
                         Context& context) {
  // Beyond this, float32 loses the structure beside the features.
  constexpr double kWidestRange = 1e5;
  const auto terms = products_of(problem);
  const double spread = terms.empty() ? probed_spread(problem) : spread_of(terms);
  const double range = simd::largest_magnitude(problem.linear) / spread;
  if (!(range < kWidestRange) || !std::isnormal(spread) || spread < 1e-200) {
    return false;
  }
  thread_local Run run;
  run.reset(problem, spread);
  const bool is_sparse = !terms.empty() && terms.front().left->is_sparse();
  const double first = is_sparse ? 4 : 1.5;
  // One sweep cannot balance the columns under costs that are steep from the start.
  for (double beta = kLastBeta / range; beta < first; beta *= 2) {
    run.step({static_cast<float>(beta), 1, 1}, context);
  }
  if (const Index nodes = problem.linear.columns(); nodes > kMostNodesForFixedSteps) {
    Cooling cooling({first, kLastBeta, kLastBeta * nodes, std::min(1.0, 12.0 / steps)});
    do {
      context.check_interrupt();
      run.step({cooling.beta(), 1, 5}, context);
    } while (cooling.goes_on(run.plan(), problem.linear.rows()));
  } else {
    const double growth = std::pow(kLastBeta / first, 1.0 / std::max(1, steps - 1));
    double beta = first;
    for (int step = 0; step < steps; ++step, beta *= growth) {
      run.step({static_cast<float>(beta), 1, 1}, context);
    }
  }
  run.write_cost(cost, context);
  return true;
}

}  // namespace gromlet
