#include <algorithm>
#include <gromlet/interfaces/atom_solver.hpp>
#include <gromlet/plugin.hpp>

namespace {
using namespace gromlet;

class DampedMeans final : public AtomSolver {
 public:
  void declare(Schema& schema) override {
    schema.parameter("step", step_, "The share of the way to go.").above(0).at_most(1);
  }

  Atom improve(const Atom& atom, const AtomStatistics& statistics,
               const AtomBox& box) const override {
    Atom moved = atom;
    for (Index j = 0; j < atom.nodes(); ++j) {
      for (Index l = 0; l <= j; ++l) {
        const double entry = toward_mean(atom.structure(j, l), statistics.structure_sum(j, l),
                                         statistics.structure_weight(j, l));
        moved.structure(j, l) = std::clamp(entry, box.structure_low, box.structure_high);
        moved.structure(l, j) = moved.structure(j, l);
      }
      for (Index column = 0; column < atom.features.columns(); ++column) {
        const double entry =
            toward_mean(atom.features(j, column), statistics.feature_sum(column, j),
                        statistics.feature_weight[j]);
        moved.features(j, column) =
            std::clamp(entry, box.feature_low[column], box.feature_high[column]);
      }
    }
    return statistics.change(atom, moved) <= 0 ? moved : atom;
  }

 private:
  /// An entry x adds weight·x² − 2·sum·x. Under a regulariser, the weight may be negative.
  double toward_mean(double entry, double sum, double weight) const {
    return weight > 0 ? entry + step_ * (sum / weight - entry) : entry;
  }

  double step_ = 0.5;
};

GROMLET_COMPONENT(DampedMeans, "my-plugin",
                  "Moves each entry part of the way to its weighted mean.");

}  // namespace
