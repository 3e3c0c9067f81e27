#include "laplacian_kernel.hpp"

#include <fmt/core.h>

#include <gromlet/data_outline.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/numerics/structure.hpp>

namespace gromlet::laplacian {

void LaplacianKernel::declare(Schema& schema) {
  schema
      .parameter("eta", ridges_.eta,
                 "Added to the Laplacian's diagonal, so that it has an inverse.")
      .above(0);
  schema
      .parameter("gamma", ridges_.gamma, "Added to the covariance's diagonal; larger is smoother.")
      .above(0);
}

void LaplacianKernel::check_data(const DataOutline& data) const {
  data.graphs.for_each_batch(GraphStream::kDefaultBatch,
                             [](std::span<const Graph> batch) { require_laplacians(batch); });
}

std::string LaplacianKernel::cure(Flaw flaw) const {
  if (flaw == Flaw::kNearlyAllZero) {
    return fmt::format(
        "raise 'eta' and 'gamma', as to {:g} and {:g}, and put 'standardize' after any "
        "'attributes'",
        100 * ridges_.eta, 100 * ridges_.gamma);
  }
  if (flaw == Flaw::kNearlyAllOne) {
    return fmt::format(
        "lower 'gamma', as to {:g}, or give it 'features' of about size 1 that differ",
        ridges_.gamma / 100);
  }
  return GraphKernel::cure(flaw);
}

void FeatureSpaceKernel::declare(Schema& schema) {
  LaplacianKernel::declare(schema);
  schema.slot("node_kernel", node_kernel_, "dot", "Compares the features of two nodes.");
}

void MultiscaleKernel::declare(Schema& schema) {
  schema.parameter("radii", radii_, "For each level, the radius of its neighbourhoods in hops.")
      .at_least(1);
  FeatureSpaceKernel::declare(schema);
}

void MultiscaleKernel::validate(std::vector<Objection>& objections) const {
  if (radii_.empty()) {
    objections.push_back({"radii", "'radii' needs at least one radius; without levels, use 'flg'"});
  }
}

void require_laplacians(std::span<const Graph> graphs) {
  constexpr Index kMostNodes = 20'000;  // Its dense Laplacian takes 3.2 GB.
  Index largest = 0;
  for (const Graph& graph : graphs) {
    largest = std::max(largest, graph.nodes());
    if (graph.nodes() > kMostNodes) {
      throw InputError(
          fmt::format("graph {} has {} nodes, but a Laplacian kernel takes at most {}; try 'wl'",
                      in_quotes(graph.id), graph.nodes(), kMostNodes));
    }
    if (graph.adjacency.weighted()) {
      require_nonnegative_weights(graph, "a Laplacian kernel");
    }
  }
  require_memory(1.0 * sizeof(double) * largest * largest,
                 fmt::format("the Laplacian of {} nodes", largest), "try 'wl'");
}

void require_laplacians(std::span<const Graph> graphs, const FeatureShape& shape) {
  if (shape.columns() == 0) {
    throw InputError("this Laplacian kernel needs node features, and there are none; try 'degree'");
  }
  shape.require(graphs);
  require_laplacians(graphs);
}

}  // namespace gromlet::laplacian
