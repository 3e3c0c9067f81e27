#include <gromlet/interfaces/graph_embedding.hpp>
#include <gromlet/plugin.hpp>

namespace {
using namespace gromlet;

/// To learn from the training graphs, derive from GraphEmbedding instead.
struct Density final : FixedEmbedding {
  std::vector<std::string> column_names(Index /*dense*/, Index /*indicators*/) const override {
    return {"mean_degree", "highest_degree"};
  }

  void embed(const Graph& graph, std::span<double> row) const override {
    row[0] = 2.0 * graph.adjacency.edge_count() / graph.nodes();
    for (Index node = 0; node < graph.nodes(); ++node) {
      row[1] = std::max<double>(row[1], graph.adjacency.degree(node));
    }
  }
};

GROMLET_COMPONENT(Density, "my-plugin", "The mean and the highest degree.");

}  // namespace
