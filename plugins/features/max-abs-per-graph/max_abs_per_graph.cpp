#include <algorithm>
#include <cmath>
#include <gromlet/interfaces/feature_step.hpp>
#include <gromlet/plugin.hpp>

namespace gromlet {
namespace {

void scale_columns(Graph& graph) {
  if (graph.features.columns() == 0) {
    throw InputError(
        "'max-abs-per-graph' scales the columns before it, and there are none; put it "
        "after a step such as 'attributes'");
  }
  Matrix& dense = graph.features.dense;
  for (Index column = 0; column < dense.columns(); ++column) {
    double largest = 0;
    for (Index node = 0; node < dense.rows(); ++node) {
      largest = std::max(largest, std::abs(dense(node, column)));
    }
    if (largest > 0) {
      for (Index node = 0; node < dense.rows(); ++node) {
        dense(node, column) /= largest;
      }
    }
  }
  // All entries of a one-hot column are equal.
  for (Entry& entry : graph.features.indicators) {
    entry.value = 1;
  }
}

class MaxAbsPerGraph final : public FeatureStep {
 public:
  Transform transform(const Archive& /*fitted*/) const override { return scale_columns; }
};

GROMLET_COMPONENT(MaxAbsPerGraph, "max-abs-per-graph",
                  "Divides each column before it by its largest magnitude within each graph.");

}  // namespace
}  // namespace gromlet
