// The Weisfeiler-Lehman subtree kernel (Shervashidze, Schweitzer, van Leeuwen, Mehlhorn and
// Borgwardt, 2011), and its optimal assignment form (Kriege, Giscard and Wilson, 2016).

#include <gromlet/plugin.hpp>

#include "counting_kernel.hpp"

namespace gromlet::counting {
namespace {

class WeisfeilerLehman : public CountingKernel {
 public:
  void declare(Schema& schema) override {
    schema.parameter("iterations", iterations_, "Rounds of relabelling; 0 counts the labels alone.")
        .at_least(0)
        .at_most(100);
    CountingKernel::declare(schema);
  }

  void count(const Graph& graph, FeatureCounts& counts) const override {
    const auto rounds =
        refinement_rounds(graph, parts_used(), label_hashes(graph.features), iterations_);
    for (int round = 0; round <= iterations_; ++round) {
      for (const Hash label : rounds[round]) {
        counts.add(label + round);
      }
    }
  }

 private:
  int iterations_ = 5;
};

class OptimalAssignment final : public WeisfeilerLehman {
 public:
  OptimalAssignment() {
    settings_.similarity = "intersection";
    use_edge_labels_if_any();
  }
  bool yields_its_name() const override { return true; }
};

GROMLET_COMPONENT(OptimalAssignment, "wl-oa",
                  "Matches nodes one to one, by how many Weisfeiler-Lehman rounds they agree in.");
GROMLET_COMPONENT(WeisfeilerLehman, "wl",
                  "The Weisfeiler-Lehman subtree kernel: counts equal labelled neighbourhoods.");

}  // namespace
}  // namespace gromlet::counting
