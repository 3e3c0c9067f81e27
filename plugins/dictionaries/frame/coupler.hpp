#pragma once

#include <gromlet/checkpoint.hpp>

#include "sample.hpp"
#include "tally.hpp"

namespace gromlet::frame {

/// The couplings between every graph and every atom, and the passes over them. A coupling is only
/// ever improved from its last value, which is what keeps ℓ from falling. Each process holds those
/// of its own graphs, and only sums travel.
class Coupler {
 public:
  Coupler(const Parts& parts, const Sample& sample, Index atoms, Context& context);

  void start_from(Index graph, Index atom, const PaddedMatrix& coupling);

  /// The couplings, bases and posteriors, for a checkpoint.
  void put_aside(Checkpoint& checkpoint);
  void restore(const Checkpoint& checkpoint, const Mixture& mixture);

  enum class Posteriors { kKeep, kUpdate };
  /// Improves every coupling, and gathers what the M step needs in the same pass.
  Tally pass(const Mixture& mixture, Posteriors posteriors);
  /// The pass of a later round of the M step, numbered from 1. Of many graphs, a quarter in turn is
  /// visited, and the others' sums stand (Neal and Hinton, 1998).
  Tally partial_pass(const Mixture& mixture, int round);
  /// Σ_i γ_ik ψ(d_ik) with the couplings as they are, for each candidate that is not null.
  std::vector<double> costs_of(const Mixture& mixture, std::span<const Prepared> candidates) const;

  /// From the last pass; 0 for an atom that cannot make the graph.
  Matrix distances() const;

 private:
  Tally pass_over(const Mixture& mixture, Posteriors posteriors,
                  const std::function<bool(Batch)>& is_visited);
  void visit(Index graph, const Mixture& mixture, std::span<const Prepared> atoms,
             Posteriors posteriors, Tally& tally);
  std::span<WarmStart> states_of(Index graph) {
    states_[graph].resize(distances_.columns());
    return states_[graph];
  }

  const Parts& parts_;
  const Sample& sample_;
  Context& context_;
  std::vector<std::vector<WarmStart>> states_;  // By atom, for the graphs of this process.
  std::vector<std::vector<double>> sums_;       // By batch, from its last visit.
  Matrix distances_;                            // d
  Matrix posteriors_;                           // γ
};

}  // namespace gromlet::frame
