#include "anneal.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <gromlet/numerics/annealing.hpp>
#include <numeric>

#include "polish.hpp"

namespace gromlet::align {
namespace {

using Signal = std::vector<double>;

Signal standardized(Signal signal) {
  const double mean = std::reduce(signal.begin(), signal.end()) / std::ssize(signal);
  double squares = 1e-12;
  for (const double value : signal) {
    squares += (value - mean) * (value - mean) / std::ssize(signal);
  }
  for (double& value : signal) {
    value = (value - mean) / std::sqrt(squares);
  }
  return signal;
}

/// The logarithms of the degrees after 0, 1, 2, 4, ... steps of a lazy random walk.
std::vector<Signal> diffused_degrees(const Network& network) {
  constexpr unsigned kSteps = 64;
  const std::vector<Entry>& edges = network.layers.front().entries;
  Signal degrees(network.nodes());
  for (const Entry& edge : edges) {
    degrees[edge.row] += std::abs(edge.value);
  }
  Signal signal(network.nodes());
  std::ranges::transform(degrees, signal.begin(), [](double degree) { return std::log1p(degree); });
  std::vector<Signal> kept;
  for (unsigned step = 0; step <= kSteps; ++step) {
    if (std::popcount(step) <= 1) {
      kept.push_back(standardized(signal));
    }
    const Signal old = signal;
    for (const auto& [row, column, value] : edges) {
      signal[row] += std::abs(value) / degrees[row] * (old[column] - old[row]) / 2;
    }
  }
  return kept;
}

/// Without this, a smaller graph is drawn to the densest part of the larger. Leaving a column to
/// the spare row saves the cost of its edges to the matched columns: at first what they would
/// conserve by chance, and as the plan freezes, half their squares.
void reward_leaving_out(const Problem& problem, double concentration, Annealing& annealing) {
  const Index spare = problem.rows.nodes();
  const double frozen = concentration * concentration;
  for (std::size_t n = 0; n < problem.rows.layers.size(); ++n) {
    double mean = 0;
    for (const Entry& entry : problem.rows.layers[n].entries) {
      mean += entry.value / spare / spare;
    }
    const Layer& layer = problem.columns.layers[n];
    for (const auto& [j, l, value] : layer.entries) {
      const double matched = std::max(0.0F, 1 - annealing.plan()(spare, l));
      annealing.cost()(spare, j) -=
          static_cast<float>(layer.weight * matched * value * std::lerp(mean, value / 2, frozen));
    }
  }
}

}  // namespace

void add_hints(const Problem& problem, double weight, FloatMatrix& cost) {
  const std::vector<Signal> left = diffused_degrees(problem.rows);
  const std::vector<Signal> right = diffused_degrees(problem.columns);
  const double share = weight / std::ssize(left) / 2;
  for (Index i = 0; i < problem.rows.nodes(); ++i) {
    for (std::size_t n = 0; n < left.size(); ++n) {
      std::transform(right[n].begin(), right[n].end(), cost.row(i), cost.row(i),
                     [share, own = left[n][i]](double other, float sum) {
                       return sum + static_cast<float>(share * (own - other) * (own - other));
                     });
    }
  }
}

Matching annealed(const Problem& problem, const FloatMatrix& linear, Context& context) {
  constexpr int kSweeps = 5;
  constexpr Index kUsualSteps = 60;
  const std::vector<ProductTerm> terms = problem.terms();
  // In edges, like the costs. Graphs without any structure still have features to go by.
  const double spread = std::max(problem.columns.nodes() * spread_of(terms), 0.1);
  Cooling cooling({.first = 2 / spread,
                   .least_last = std::max(8.0, 40 / spread),
                   .most = 2000,
                   .growth = 0.25});
  Annealing annealing;
  annealing.reset({problem.rows.mass, problem.columns.mass});
  const auto progress = context.progress("annealing", kUsualSteps);
  Index steps = 0;
  do {
    context.check_interrupt();
    annealing.set_cost(linear, annealing.total(), terms, context);
    if (problem.has_spare_row()) {
      reward_leaving_out(problem, cooling.concentration(), annealing);
    }
    annealing.step({cooling.beta(), 1, kSweeps}, context);
    progress->advance(++steps < kUsualSteps ? 1 : 0);
  } while (cooling.goes_on(annealing.plan(), problem.rows.nodes()));
  return assigned(problem, annealing.plan(), -1);
}

}  // namespace gromlet::align
