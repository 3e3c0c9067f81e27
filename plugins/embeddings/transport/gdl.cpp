// Graph dictionary learning (Vincent-Cuaz, Vayer, Flamary, Corneli and Courty, 2021): each graph as
// the nearest weighted mean of some atoms.

#include <algorithm>
#include <gromlet/plugin.hpp>

#include "atom_embedding.hpp"
#include "simplex_fit.hpp"

namespace gromlet::transport {
namespace {

class Unmixer {
 public:
  Unmixer(const AtomSpace& space, const Matrix& atoms)
      : space_(space),
        atoms_(atoms),
        even_(space.prepare(mixture_of(atoms, std::vector(atoms.rows(), 1.0 / atoms.rows())))),
        fit_(atoms, weights_under(space, *even_)) {}

  /// Alternates between the coupling and the shares. Returns the graph as it was pooled last.
  Flat unmix(const PreparedGraph& graph, std::span<double> shares, Context& context) const {
    constexpr int kMostRounds = 10;
    constexpr double kLeastGain = 1e-3;
    std::ranges::fill(shares, 1.0 / shares.size());
    WarmStart state;
    double value = space_.couple(graph, *even_, state, context);
    for (int round = 1;; ++round) {
      Flat pooled = space_.pool(graph, *even_, state.coupling).mean;
      fit_.improve(pooled, shares);
      if (round == kMostRounds) {
        return pooled;
      }
      const double before = value;
      value = space_.couple(graph, *space_.prepare(mixture_of(atoms_, shares)), state, context);
      if (value >= (1 - kLeastGain) * before) {
        return pooled;
      }
    }
  }

 private:
  /// They follow from the atom's masses alone, so any graph and coupling will do.
  static Flat weights_under(const AtomSpace& space, const PreparedGraph& atom) {
    return space
        .pool(atom, atom,
              PaddedMatrix(Matrix(space.nodes, space.nodes, 1.0 / space.structure_size())))
        .weight;
  }

  const AtomSpace& space_;
  const Matrix& atoms_;
  std::shared_ptr<const PreparedGraph> even_;
  SimplexFit fit_;
};

class Gdl final : public MixtureEmbedding {
 public:
  Embedder embedder(const AtomSpace& space, const Matrix& atoms) const override {
    return
        [unmixer = Unmixer(space, atoms)](const PreparedGraph& graph, std::span<double> row,
                                          Context& context) { unmixer.unmix(graph, row, context); };
  }

 private:
  /// With couplings and shares fixed, the atoms are a least-squares problem, solved one at a time.
  void improve(Matrix& atoms, Training& training) const override {
    constexpr int kSweeps = 3;
    const Index count = atoms.rows();
    const Index size = atoms.columns();
    const Index width = count + size;  // For each atom: Σ share · shares, then Σ share · pooled.
    const Unmixer unmixer(training.space, atoms);
    const auto sums = training.sum_over_batch(
        count * width, [&](const PreparedGraph& graph, std::span<double> own) {
          std::vector<double> shares(count);
          const Flat pooled = unmixer.unmix(graph, shares, training.context);
          for (Index k = 0; k < count; ++k) {
            add_scaled(shares[k], shares, own.subspan(k * width));
            add_scaled(shares[k], pooled, own.subspan(k * width + count));
          }
        });
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      for (Index k = 0; k < count; ++k) {
        const auto own = std::span(sums).subspan(k * width, width);
        if (own[k] > 1e-9) {
          add_scaled(-1 / own[k], mixture_of(atoms, own.first(count)), atoms.row(k));
          add_scaled(1 / own[k], own.subspan(count), atoms.row(k));
          training.space.clamp(atoms.row(k), training.box);
        }
      }
    }
  }
};

GROMLET_COMPONENT(Gdl, "gdl",
                  "The weights of the mean of learned atoms that is nearest to each graph.");

}  // namespace
}  // namespace gromlet::transport
