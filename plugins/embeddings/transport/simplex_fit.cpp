#include "simplex_fit.hpp"

#include <algorithm>
#include <numeric>

namespace gromlet::transport {

SimplexFit::SimplexFit(const Matrix& atoms, Flat weight)
    : atoms_(atoms), weight_(std::move(weight)) {
  for (Index k = 0; k < atoms.rows(); ++k) {
    gram_.append_row(products(atoms.row(k)));
  }
}

std::vector<double> SimplexFit::products(std::span<const double> values) const {
  std::vector<double> sums(atoms_.rows());
  for (Index at = 0; at < atoms_.columns(); ++at) {
    const double weighted = weight_[at] * values[at];
    for (Index k = 0; weighted != 0 && k < atoms_.rows(); ++k) {
      sums[k] += weighted * atoms_(k, at);
    }
  }
  return sums;
}

void SimplexFit::improve(std::span<const double> target, std::span<double> shares) const {
  constexpr int kMostSteps = 300;
  constexpr double kTolerance = 1e-7;
  std::vector<double> slopes = mixture_of(gram_, shares);
  add_scaled(-1, products(target), slopes);
  // Each step moves weight from the atom in use with the highest slope to that with the lowest.
  for (int step = 0; step < kMostSteps; ++step) {
    const Index to = std::ranges::min_element(slopes) - slopes.begin();
    Index from = to;
    for (Index k = 0; k < atoms_.rows(); ++k) {
      from = shares[k] > 0 && slopes[k] > slopes[from] ? k : from;
    }
    const double gap = slopes[from] - slopes[to];
    const double curvature = gram_(from, from) + gram_(to, to) - 2 * gram_(from, to);
    if (gap <= kTolerance * curvature || curvature <= 0) {
      return;
    }
    const double moved = std::min(shares[from], gap / curvature);
    shares[from] -= moved;
    shares[to] += moved;
    add_scaled(moved, gram_.row(to), slopes);
    add_scaled(-moved, gram_.row(from), slopes);
  }
}

}  // namespace gromlet::transport
