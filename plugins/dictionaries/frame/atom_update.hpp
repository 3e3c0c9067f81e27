#pragma once

#include "coupler.hpp"
#include "repulsion.hpp"

namespace gromlet::frame {

/// The atoms' half of the M step.
class AtomUpdater {
 public:
  AtomUpdater(const Parts& parts, const Mixture& mixture, Context& context)
      : parts_(parts), repulsion_(parts, mixture, context) {}

  /// Atoms stay inside it.
  AtomBox& box() { return box_; }
  const AtomBox& box() const { return box_; }
  double reward() const { return repulsion_.reward(); }

  /// Moves each atom so that the objective does not fall. Where the statistics do not bound the
  /// graphs' cost from above, `coupler` measures it; if it is null, they are trusted.
  void update(Mixture& mixture, const Tally& tally, const Coupler* coupler);

 private:
  /// How much each candidate would raise Σ_i γ_ik ψ(d_ik).
  std::vector<double> cost_rises(const Mixture& mixture, const Tally& tally, const Coupler* coupler,
                                 const std::map<Index, Atom>& candidates) const;

  const Parts& parts_;
  AtomBox box_;
  Repulsion repulsion_;
};

/// π, and the masses where they are learned.
void update_priors(Mixture& mixture, const Tally& tally);

}  // namespace gromlet::frame
