#include "precision.hpp"

#include <algorithm>
#include <gromlet/numerics/simd.hpp>

#include "problem.hpp"

namespace gromlet::fgw {

void warn_if_lost_in_rounding(const Space& first, const Space& second, const Objective& objective,
                              double value, Context& context) {
  constexpr double kResolved = 1e-12;  // Leaves a value about three digits.
  const double floor =
      kResolved * objective.alpha * (first.structure_moment + second.structure_moment);
  if (value >= floor || objective.is_kl() || are_copies(first, second, objective)) {
    return;
  }
  // A value of 0 may well be true. It is in doubt only if the typical weight, or else every
  // difference of features, is below the floor too.
  bool has_finer_detail = false;
  for (const Space* space : {&first, &second}) {
    std::vector<Entry> entries = space->structure.entries;
    const auto middle = entries.begin() + std::ssize(entries) / 2;
    std::ranges::nth_element(entries, middle, {}, &Entry::value);
    has_finer_detail |= objective.structure != "heat" && !entries.empty() &&
                        objective.loss(middle->value) < floor * space->nodes() * space->nodes();
  }
  if (!has_finer_detail && objective.alpha < 1) {
    PaddedMatrix squares;
    squared_feature_distances(first, second, 1, squares);
    const double largest = objective.loss(std::sqrt(simd::largest_magnitude(squares)));
    has_finer_detail = largest > 0 && largest < floor;
  }
  if (has_finer_detail) {
    context.warn_of_flaw(
        "some distances are lost in rounding",
        "the largest edge weights dwarf the other weights or the features by more than float64 can "
        "hold; take logarithms of the weights, or leave them out with data.weight");
  }
}

}  // namespace gromlet::fgw
