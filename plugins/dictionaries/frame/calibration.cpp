#include "calibration.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/toolkit/scores.hpp>

namespace gromlet::frame {
namespace {

/// ψ of a typical graph's distance to its nearest atom. At much less, one atom explains all the
/// graphs about as well as several do, and EM lets the others wither.
constexpr double kTypicalCost = 10;
/// From flat posteriors to the sharpest that the kernel can give.
constexpr double kShareOfTheWay = 0.8;

/// The least σ in the range that is enough; or `high`.
double least_sigma(double low, double high, const std::function<bool(double)>& is_enough) {
  while (high > 1.001 * low) {
    const double middle = std::sqrt(low) * std::sqrt(high);
    (is_enough(middle) ? high : low) = middle;
  }
  return high;
}

/// The σ at which `distance` costs so much. A kernel with a bound may have none.
std::optional<double> sigma_for_cost(const GenerationKernel& generation, double distance,
                                     double cost) {
  constexpr double kLargest = 1e290;
  const auto is_enough = [&](double sigma) {
    return !(cost_under(generation, distance, sigma) - cost_under(generation, 0, sigma) < cost);
  };
  return is_enough(kLargest) ? std::optional(least_sigma(1 / kLargest, kLargest, is_enough))
                             : std::nullopt;
}

/// The mean of each graph's largest posterior.
double sharpness(Mixture& mixture, double sigma, const GenerationKernel& generation,
                 const Matrix& distances) {
  mixture.sigma = sigma;
  std::vector<double> posterior(mixture.size());
  double total = 0;
  for (Index i = 0; i < distances.rows(); ++i) {
    posterior_of(mixture, generation, distances.row(i), kNoClass, posterior);
    total += std::ranges::max(posterior);
  }
  return total / distances.rows();
}

/// The distance from an atom to itself without edges and labels. Those parts of a distance are
/// differences of sums, so they are rounded to a share of this.
double magnitude_of(const Atom& atom, const AtomDistance& distance, Context& context) {
  Atom bare = atom;
  std::ranges::fill(bare.structure.values(), 0);
  bare.bonds.clear();
  for (Index node = 0; node < bare.nodes(); ++node) {
    std::ranges::fill(bare.features.row(node).subspan(bare.dense_columns), 0);
  }
  WarmStart state;
  return distance
      .improve(*prepare_atom(distance, atom), *prepare_atom(distance, bare), state, context)
      .value;
}

/// The median distance to the nearest atom. Graphs that an atom fits to rounding are left out.
double typical_distance(const Matrix& distances, double magnitude) {
  constexpr double kRounding = 1e-13;
  std::vector<double> nearest;
  for (Index i = 0; i < distances.rows(); ++i) {
    if (const double least = std::ranges::min(distances.row(i)); least > kRounding * magnitude) {
      nearest.push_back(least);
    }
  }
  if (!nearest.empty()) {
    return quantile_of(nearest, 0.5);
  }
  if (const double mean = mean_of(distances.values()); mean > kRounding * magnitude) {
    return mean;
  }
  return magnitude > 0 ? magnitude : 1;
}

}  // namespace

double calibrated_sigma(const Parts& parts, Mixture mixture, const Matrix& distances,
                        Context& context) {
  const GenerationKernel& generation = *parts.generation;
  const double typical =
      typical_distance(distances, magnitude_of(mixture.atoms.front(), *parts.distance, context));
  const double unit = sigma_for_cost(generation, typical, 1).value_or(1 / typical);
  // Under a heavy tail that cost takes a σ so large that it is no longer the kernel that was meant.
  const double least =
      std::min(sigma_for_cost(generation, typical, kTypicalCost).value_or(unit), 100 * unit);

  // Where the atoms differ little beside what none of them explains, it takes more to part them.
  const double most = 1e9 * unit;  // Beyond it, differences at the level of rounding would count.
  const double flat = 1.0 / mixture.size();
  const double sharpest = sharpness(mixture, most, generation, distances);
  if (sharpest - flat < 0.01 * flat) {
    return least;
  }
  return least_sigma(least, most, [&](double sigma) {
    return sharpness(mixture, sigma, generation, distances) >=
           flat + kShareOfTheWay * (sharpest - flat);
  });
}

}  // namespace gromlet::frame
