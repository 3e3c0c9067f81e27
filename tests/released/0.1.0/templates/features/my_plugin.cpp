#include <algorithm>
#include <gromlet/interfaces/feature_step.hpp>
#include <gromlet/plugin.hpp>

namespace {
using namespace gromlet;

double triangles_at(const Adjacency& adjacency, Index node) {
  const auto neighbors = adjacency.neighbors(node);  // Sorted.
  double count = 0;
  for (const int first : neighbors) {
    for (const int second : adjacency.neighbors(first)) {
      count += first < second && std::ranges::binary_search(neighbors, second) ? 1 : 0;
    }
  }
  return count;
}

/// A step that learns from the training graphs also overrides fit(), and gets its result below.
class Triangles final : public FeatureStep {
 public:
  void declare(Schema& schema) override {
    schema.parameter("scale", scale_, "What one triangle counts for.").above(0);
  }

  Transform transform(const Archive& /*fitted*/) const override {
    return [scale = scale_](Graph& graph) {
      Matrix column(graph.nodes(), 1);
      for (Index node = 0; node < graph.nodes(); ++node) {
        column(node, 0) = scale * triangles_at(graph.adjacency, node);
      }
      graph.features.append_dense(column);
    };
  }

 private:
  double scale_ = 1;
};

GROMLET_COMPONENT(Triangles, "my-plugin", "The number of triangles at each node, as one column.");

}  // namespace
