#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/feature_map.hpp>

namespace {
using namespace gromlet;

/// To compare two graphs directly, derive from PairwiseKernel in
/// <gromlet/toolkit/pairwise_kit.hpp>.
struct DegreeHistogram final : FeatureMap {
  void declare(Schema& schema) override {
    schema.parameter("highest", highest, "Higher degrees count as this one.").at_least(1);
    FeatureMap::declare(schema);
  }

  void count(const Graph& graph, FeatureCounts& counts) const override {
    for (Index node = 0; node < graph.nodes(); ++node) {
      counts.add(std::min<Index>(graph.adjacency.degree(node), highest));
    }
  }

  int highest = 31;
};

GROMLET_COMPONENT(DegreeHistogram, "my-plugin", "Counts the pairs of nodes of equal degree.");

}  // namespace
