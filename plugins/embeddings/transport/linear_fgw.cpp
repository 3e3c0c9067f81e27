// Linear FGW (Nguyen and Tsuda, 2023): each graph pooled onto the barycenter of the training
// graphs.

#include <cmath>
#include <gromlet/plugin.hpp>

#include "atom_embedding.hpp"

namespace gromlet::transport {
namespace {

class LinearFgw final : public AtomEmbedding {
 public:
  LinearFgw() { iterations_ = 8; }

  std::vector<std::string> column_names(const AtomSpace& space, Index /*atoms*/) const override {
    std::vector<std::string> names;
    for (Index node = 0; node < space.nodes; ++node) {
      names = numbered_header(std::move(names), "link" + std::to_string(node) + "_", node + 1);
    }
    for (Index node = 0; node < space.nodes; ++node) {
      names = numbered_header(std::move(names), "node" + std::to_string(node) + "_feature",
                              space.shape.columns());
    }
    return names;
  }

  Embedder embedder(const AtomSpace& space, const Matrix& atoms) const override {
    return [&space, center = std::shared_ptr(space.prepare(atoms.row(0)))](
               const PreparedGraph& graph, std::span<double> row, Context& context) {
      WarmStart state;
      space.couple(graph, *center, state, context);
      const Pooled pooled = space.pool(graph, *center, state.coupling);
      auto next = row.begin();
      for (Index j = 0; j < space.nodes; ++j) {
        for (Index l = 0; l <= j; ++l) {
          const Index at = j * space.nodes + l;
          *next++ = std::sqrt((l < j ? 2 : 1) * pooled.weight[at]) * pooled.mean[at];
        }
      }
      for (Index at = space.structure_size(); at < space.size(); ++at) {
        *next++ = std::sqrt(pooled.weight[at]) * pooled.mean[at];
      }
    };
  }

 private:
  Matrix first_atoms(Training& training) const override {
    Matrix atoms;
    atoms.append_row(training.space.coarsen(training.drawn(0)));
    return atoms;
  }

  void improve(Matrix& atoms, Training& training) const override {
    training.move_to_mean(atoms.row(0));
  }
};

GROMLET_COMPONENT(
    LinearFgw, "linear-fgw",
    "Pools each graph onto one barycenter, so that squared distances approximate FGW.");

}  // namespace
}  // namespace gromlet::transport
