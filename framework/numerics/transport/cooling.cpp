#include <cmath>
#include <gromlet/numerics/annealing.hpp>

namespace gromlet {

bool Cooling::goes_on(const FloatMatrix& plan, Index rows) {
  constexpr Index kSampledRows = 64;
  constexpr double kFrozen = 0.6;
  constexpr double kSettled = 0.01;
  constexpr double kChangeAtHalfSpeed = 0.1;
  double total = 0;
  Index count = 0;
  for (Index i = 0; i < rows; i += 1 + rows / kSampledRows, ++count) {
    double sum = 0;
    double squares = 0;
    for (const double share : std::span(plan.row(i), plan.columns())) {
      sum += share;
      squares += share * share;
    }
    total += squares / (sum * sum);
  }
  const double earlier = concentration_ > 0 ? concentration_ : 1.0 / plan.columns();
  concentration_ = total / count;
  // A plan that has gone wrong numerically must not hold β still.
  const double change = std::fmin(std::abs(std::log(concentration_ / earlier)), 1.0);
  const bool is_frozen = beta_ > range_.least_last && concentration_ > kFrozen && change < kSettled;
  beta_ *= 1 + range_.growth / (1 + change / kChangeAtHalfSpeed);
  return !is_frozen && beta_ < range_.most;
}

}  // namespace gromlet
