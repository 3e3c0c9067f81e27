#include <algorithm>
#include <cmath>
#include <gromlet/interfaces/atom_solver.hpp>
#include <gromlet/plugin.hpp>

namespace gromlet {
namespace {

/// The Lipschitz constant of the gradient. Its inverse is a step that always descends.
double curvature(std::span<const double> weights) {
  double largest = 0;
  for (const double weight : weights) {
    largest = std::max(largest, std::abs(weight));
  }
  return largest > 0 ? 2 * largest : 1;
}

class GradientDescent final : public AtomSolver {
 public:
  void declare(Schema& schema) override {
    schema.parameter("steps", steps_, "Gradient steps in each round.").at_least(1);
    schema.parameter("rate", rate_, "The step, as a share of the inverse of the largest curvature.")
        .above(0)
        .at_most(1);
  }

  Atom improve(const Atom& atom, const AtomStatistics& statistics,
               const AtomBox& box) const override {
    const double structure_curvature = curvature(statistics.structure_weight.unpadded().values());
    const double feature_curvature = curvature(statistics.feature_weight);
    Atom result = atom;
    for (int step = 0; step < steps_; ++step) {
      const Atom gradient = statistics.gradient(result);
      statistics.update_structure(result, [&](const AtomStatistics::Cell& cell) {
        const double slope = 2 * (cell.weight * cell.current - cell.sum);
        return std::clamp(cell.current - rate_ * slope / structure_curvature, box.structure_low,
                          box.structure_high);
      });
      for (Index j = 0; j < atom.nodes(); ++j) {
        for (Index column = 0; column < atom.features.columns(); ++column) {
          result.features(j, column) = std::clamp(
              result.features(j, column) - rate_ * gradient.features(j, column) / feature_curvature,
              box.feature_low[column], box.feature_high[column]);
        }
      }
    }
    return result;
  }

 private:
  int steps_ = 3;
  double rate_ = 0.5;
};

GROMLET_COMPONENT(GradientDescent, "gradient-descent",
                  "Projected gradient steps within the data's range.");

}  // namespace
}  // namespace gromlet
