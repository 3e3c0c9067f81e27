// FGSD with the harmonic distance (Verma and Zhang, 2017): a histogram of effective resistances.

#include <Eigen/Cholesky>
#include <gromlet/interfaces/graph_embedding.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/numerics/structure.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/words.hpp>

#include "histogram.hpp"

namespace gromlet::descriptors {
namespace {

/// The nodes that `start` can reach, itself first. `places` gets their positions in that list.
std::vector<int> component_of(const Adjacency& adjacency, int start, std::vector<int>& places) {
  std::vector<int> nodes = {start};
  places[start] = 0;
  for (std::size_t next = 0; next < nodes.size(); ++next) {
    const int node = nodes[next];
    for (Index at = 0; at < adjacency.degree(node); ++at) {
      if (const int other = adjacency.neighbors(node)[at];
          places[other] < 0 && adjacency.weights(node)[at] != 0) {
        places[other] = static_cast<int>(nodes.size());
        nodes.push_back(other);
      }
    }
  }
  return nodes;
}

/// The inverse of the Laplacian with one node tied to the ground, which changes no resistance.
Eigen::MatrixXd grounded_inverse(const Graph& graph, std::span<const int> nodes,
                                 std::span<const int> places) {
  const Index size = std::ssize(nodes);
  require_memory(3.0 * sizeof(double) * size * size,
                 "the resistances of graph " + in_quotes(graph.id), "try 'feather'");
  Eigen::MatrixXd laplacian = Eigen::MatrixXd::Zero(size, size);
  for (Index i = 0; i < size; ++i) {
    for (Index at = 0; at < graph.adjacency.degree(nodes[i]); ++at) {
      if (const double weight = graph.adjacency.weights(nodes[i])[at]; weight != 0) {
        laplacian(i, i) += weight;
        laplacian(i, places[graph.adjacency.neighbors(nodes[i])[at]]) -= weight;
      }
    }
  }
  laplacian(0, 0) *= 2;
  const Eigen::LLT<Eigen::MatrixXd> factor(laplacian);
  Eigen::MatrixXd inverse = factor.solve(Eigen::MatrixXd::Identity(size, size));
  if (factor.info() != Eigen::Success || !inverse.allFinite()) {
    throw InputError("the weights of graph " + in_quotes(graph.id) +
                     " differ too much in size for its resistances");
  }
  return inverse;
}

class Fgsd final : public FixedEmbedding {
 public:
  bool yields_its_name() const override { return true; }

  void declare(Schema& schema) override {
    schema.parameter("bins", bins_, "Of the histogram.").at_least(1).at_most(100'000);
    schema
        .parameter("reach", reach_,
                   "The end of the bins. The last also takes all greater resistances, and "
                   "unconnected pairs.")
        .above(0);
  }

  std::vector<std::string> column_names(Index /*dense*/, Index /*indicators*/) const override {
    return numbered_header({}, "resistance", bins_);
  }

  void embed(const Graph& graph, std::span<double> row) const override {
    require_nonnegative_weights(graph, "fgsd");
    std::vector<int> places(graph.nodes(), -1);
    Index placed = 0;
    for (int start = 0; start < graph.nodes(); ++start) {
      if (places[start] >= 0) {
        continue;
      }
      const std::vector<int> nodes = component_of(graph.adjacency, start, places);
      row.back() += 1.0 * placed * nodes.size();
      placed += std::ssize(nodes);
      const Eigen::MatrixXd inverse =
          nodes.size() > 1 ? grounded_inverse(graph, nodes, places) : Eigen::MatrixXd();
      for (Index i = 0; i < inverse.rows(); ++i) {
        for (Index j = 0; j < i; ++j) {
          count_in(row, reach_, inverse(i, i) + inverse(j, j) - 2 * inverse(j, i));
        }
      }
    }
  }

 private:
  int bins_ = 200;
  double reach_ = 20;
};

GROMLET_COMPONENT(Fgsd, "fgsd",
                  "A histogram of the effective resistances between all pairs of nodes.");

}  // namespace
}  // namespace gromlet::descriptors
