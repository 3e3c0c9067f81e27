// The semi-relaxed dictionary (Vincent-Cuaz, Flamary, Corneli, Vayer and Courty, 2022): each graph
// picks its masses on one large atom.

#include <algorithm>
#include <gromlet/plugin.hpp>

#include "atom_embedding.hpp"

namespace gromlet::transport {
namespace {

class Srgw final : public AtomEmbedding {
 public:
  Srgw() { atom_size_ = 40; }

  std::vector<std::string> column_names(const AtomSpace& space, Index /*atoms*/) const override {
    return numbered_header({}, "node", space.nodes);
  }

  Embedder embedder(const AtomSpace& space, const Matrix& atoms) const override {
    return [&space, atom = std::shared_ptr(space.prepare(atoms.row(0)))](
               const PreparedGraph& graph, std::span<double> row, Context& context) {
      WarmStart state;
      space.couple(graph, *atom, state, context);
      for (Index i = 0; i < state.coupling.rows(); ++i) {
        add_scaled(1, {state.coupling.row(i), row.size()}, row);
      }
    };
  }

 private:
  bool needs_free_masses() const override { return true; }

  /// Small copies of random graphs, side by side and not linked.
  Matrix first_atoms(Training& training) const override {
    constexpr Index kNodesInCopy = 4;
    const AtomSpace& space = training.space;
    const Index columns = space.shape.columns();
    Matrix atom(1, space.size());
    for (Index first = 0; first < space.nodes; first += kNodesInCopy) {
      const AtomSpace small = space.with_nodes(std::min(kNodesInCopy, space.nodes - first));
      const Flat copy = small.coarsen(training.drawn(first / kNodesInCopy));
      for (Index j = 0; j < small.nodes; ++j) {
        std::copy_n(&copy[j * small.nodes], small.nodes,
                    &atom(0, (first + j) * space.nodes + first));
      }
      std::copy(copy.begin() + small.structure_size(), copy.end(),
                atom.data() + space.structure_size() + first * columns);
    }
    return atom;
  }

  void improve(Matrix& atoms, Training& training) const override {
    training.move_to_mean(atoms.row(0));
  }
};

GROMLET_COMPONENT(Srgw, "srgw", "The masses that each graph picks on one large learned atom.");

}  // namespace
}  // namespace gromlet::transport
