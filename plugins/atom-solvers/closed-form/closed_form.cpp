#include <algorithm>
#include <cmath>
#include <gromlet/interfaces/atom_solver.hpp>
#include <gromlet/plugin.hpp>

namespace gromlet {
namespace {

/// Lowers weight·x² − 2·sum·x within [low, high], from `current`.
double weighted_mean(double sum, double weight, double current, double low, double high) {
  if (weight > 0) {
    return std::clamp(sum / weight, low, high);
  }
  // Not convex, so there is no closed form: take a projected gradient step.
  const double descent = sum - weight * current;
  return descent == 0 ? current : std::clamp(current + descent / std::abs(weight), low, high);
}

/// Minimises Σ weight·|value − x| for the entry (j, l). The sum is linear between the values, so it
/// is enough to walk them in order. That holds with negative weights too.
double weighted_median(const std::map<double, Matrix>& histogram, Index j, Index l, double current,
                       double low, double high) {
  double slope = 0;
  double magnitude = 0;
  for (const auto& [value, weights] : histogram) {
    slope -= weights(j, l);
    magnitude += std::abs(weights(j, l));
  }
  double position = low;
  double height = 0;
  double best = low;
  double lowest = 0;
  const auto walk_to = [&](double next) {
    height += slope * (next - position);
    position = next;
    if (height < lowest) {
      lowest = height;
      best = position;
    }
  };
  for (const auto& [value, weights] : histogram) {
    walk_to(std::clamp(value, low, high));
    slope += 2 * weights(j, l);
  }
  walk_to(high);
  return magnitude > 0 ? best : current;
}

class ClosedForm final : public AtomSolver {
 public:
  Atom improve(const Atom& atom, const AtomStatistics& statistics,
               const AtomBox& box) const override {
    Atom result = atom;
    statistics.update_structure(result, [&](const AtomStatistics::Cell& cell) {
      return statistics.structure_histogram.empty()
                 ? weighted_mean(cell.sum, cell.weight, cell.current, box.structure_low,
                                 box.structure_high)
                 : weighted_median(statistics.structure_histogram, cell.row, cell.column,
                                   cell.current, box.structure_low, box.structure_high);
    });
    for (Index column = 0; column < atom.features.columns(); ++column) {
      for (Index j = 0; j < atom.nodes(); ++j) {
        result.features(j, column) = weighted_mean(
            statistics.feature_sum(column, j), statistics.feature_weight[j],
            atom.features(j, column), box.feature_low[column], box.feature_high[column]);
      }
    }
    return result;
  }
};

GROMLET_COMPONENT(ClosedForm, "closed-form",
                  "Weighted means, or medians for q = 1, clipped to the data's range.");

}  // namespace
}  // namespace gromlet
