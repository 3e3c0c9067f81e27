// The Weisfeiler-Lehman subtree kernel (Shervashidze, Schweitzer, van Leeuwen, Mehlhorn and
// Borgwardt, 2011).

#include <gromlet/plugin.hpp>

#include "counting_kernel.hpp"

namespace gromlet::counting {
namespace {

class WeisfeilerLehman final : public CountingKernel {
 public:
  void declare(Schema& schema) override {
    schema.parameter("iterations", iterations_, "Rounds of relabelling; 0 counts the labels alone.")
        .at_least(0)
        .at_most(100);
    CountingKernel::declare(schema);
  }

  Counts count(const Graph& graph) const override {
    Counts counts;
    const auto rounds =
        refinement_rounds(graph, parts_used(), label_hashes(graph.features), iterations_);
    for (int round = 0; round <= iterations_; ++round) {
      for (const Hash label : rounds[round]) {
        ++counts[label + round];
      }
    }
    return counts;
  }

 private:
  int iterations_ = 5;
};

GROMLET_COMPONENT(WeisfeilerLehman, "wl",
                  "The Weisfeiler-Lehman subtree kernel: counts equal labelled neighbourhoods.");

}  // namespace
}  // namespace gromlet::counting
