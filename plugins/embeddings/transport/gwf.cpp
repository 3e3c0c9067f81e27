// Gromov-Wasserstein factorisation (Xu, 2020): each graph as the nearest barycenter of some atoms.
// Unlike a mean, a barycenter couples each atom anew, and has as many nodes as the graph.

#include <algorithm>
#include <gromlet/plugin.hpp>

#include "atom_embedding.hpp"
#include "simplex_fit.hpp"

namespace gromlet::transport {
namespace {

class Factorizer {
 public:
  struct Fit {
    AtomSpace space;                    ///< Of the barycenter.
    std::vector<WarmStart> from_atoms;  ///< Each with a row per node of its atom.
    Flat residual = {};                 ///< The pooled graph, less the barycenter.
  };

  Factorizer(const AtomSpace& space, const Matrix& atoms) : space_(space) {
    for (Index k = 0; k < atoms.rows(); ++k) {
      atoms_.push_back(space.prepare(atoms.row(k)));
    }
  }

  Fit factorize(const PreparedGraph& graph, std::span<double> shares, Context& context) const {
    constexpr int kRounds = 2;
    const Index nodes = std::min(std::ssize(space_.distance.node_order(graph)), 2 * space_.nodes);
    Fit fit{space_.with_nodes(nodes), std::vector<WarmStart>(atoms_.size())};
    std::ranges::fill(shares, 1.0 / shares.size());
    // It starts as the graph itself, so that the atoms are first coupled to that.
    Flat barycenter = fit.space.coarsen(graph);
    WarmStart from_graph;
    for (int round = 0; round < kRounds; ++round) {
      const Prepared prepared = fit.space.prepare(barycenter);
      Matrix aligned;
      for (std::size_t k = 0; k < atoms_.size(); ++k) {
        fit.space.couple(*atoms_[k], *prepared, fit.from_atoms[k], context);
        aligned.append_row(fit.space.pool(*atoms_[k], *prepared, fit.from_atoms[k].coupling).mean);
      }
      fit.space.couple(graph, *prepared, from_graph, context);
      Pooled target = fit.space.pool(graph, *prepared, from_graph.coupling);
      SimplexFit(aligned, target.weight).improve(target.mean, shares);
      barycenter = mixture_of(aligned, shares);
      fit.residual = std::move(target.mean);
      add_scaled(-1, barycenter, fit.residual);
    }
    return fit;
  }

  /// The residual pooled back onto each atom in use, times the atom's share: the gradient's way.
  void add_pulls(const Fit& fit, std::span<const double> shares, std::span<double> pulls) const {
    const Prepared residual = fit.space.prepare(fit.residual);
    for (std::size_t k = 0; k < atoms_.size(); ++k) {
      if (shares[k] > 0) {
        const PaddedMatrix back(fit.from_atoms[k].coupling.unpadded().transposed());
        add_scaled(shares[k], space_.pool(*residual, *atoms_[k], back).mean,
                   pulls.subspan(k * space_.size()));
      }
    }
  }

 private:
  const AtomSpace& space_;
  std::vector<std::shared_ptr<const PreparedGraph>> atoms_;
};

class Gwf final : public MixtureEmbedding {
 public:
  Gwf() {
    atoms_ = 8;
    iterations_ = 8;
  }

  Embedder embedder(const AtomSpace& space, const Matrix& atoms) const override {
    return [factorizer = Factorizer(space, atoms)](const PreparedGraph& graph,
                                                   std::span<double> row, Context& context) {
      factorizer.factorize(graph, row, context);
    };
  }

 private:
  /// A gradient step. Over an atom's total share, it is too short to overshoot.
  void improve(Matrix& atoms, Training& training) const override {
    const Index count = atoms.rows();
    const Factorizer factorizer(training.space, atoms);
    const auto sums = training.sum_over_batch(
        count + count * atoms.columns(), [&](const PreparedGraph& graph, std::span<double> own) {
          std::vector<double> shares(count);
          const Factorizer::Fit fit = factorizer.factorize(graph, shares, training.context);
          add_scaled(1, shares, own);
          factorizer.add_pulls(fit, shares, own.subspan(count));
        });
    for (Index k = 0; k < count; ++k) {
      if (sums[k] > 1e-9) {
        add_scaled(1 / sums[k],
                   std::span(sums).subspan(count + k * atoms.columns(), atoms.columns()),
                   atoms.row(k));
        training.space.clamp(atoms.row(k), training.box);
      }
    }
  }
};

GROMLET_COMPONENT(Gwf, "gwf",
                  "The weights of the barycenter of learned atoms that is nearest to each graph.");

}  // namespace
}  // namespace gromlet::transport
