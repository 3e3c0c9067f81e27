#include "atom_update.hpp"

#include <algorithm>
#include <gromlet/blame.hpp>
#include <numeric>

namespace gromlet::frame {
namespace {

constexpr int kMostHalvings = 8;
/// A rise of this share of the cost is rounding.
constexpr double kRounding = 1e-13;

void move_halfway_to(const Matrix& target, Matrix& matrix) {
  std::ranges::transform(matrix.values(), target.values(), matrix.data(),
                         [](double from, double to) { return (from + to) / 2; });
}

}  // namespace

std::vector<double> AtomUpdater::cost_rises(const Mixture& mixture, const Tally& tally,
                                            const Coupler* coupler,
                                            const std::map<Index, Atom>& candidates) const {
  std::vector<double> rises(mixture.size(), 0.0);
  if (coupler == nullptr) {
    for (const auto& [k, candidate] : candidates) {
      rises[k] = tally.statistics[k].change(mixture.atoms[k], candidate);
    }
    return rises;
  }
  std::vector<Prepared> prepared(mixture.size());
  for (const auto& [k, candidate] : candidates) {
    prepared[k] = prepare_atom(*parts_.distance, candidate);
  }
  std::ranges::transform(coupler->costs_of(mixture, prepared), tally.costs, rises.begin(),
                         std::minus<>());
  return rises;
}

void AtomUpdater::update(Mixture& mixture, const Tally& tally, const Coupler* coupler) {
  if (parts_.distance->quadratic() && parts_.generation->concave()) {
    coupler = nullptr;
  }
  if (coupler == nullptr && !repulsion_.active()) {
    for (Index k = 0; k < mixture.size(); ++k) {
      mixture.atoms[k] = blaming(*parts_.atom_solver, [&] {
        return parts_.atom_solver->improve(mixture.atoms[k], tally.statistics[k], box_);
      });
    }
    return;
  }

  std::map<Index, Atom> candidates;
  for (Index k = 0; k < mixture.size(); ++k) {
    AtomStatistics statistics = tally.statistics[k];
    repulsion_.push(k, statistics);
    candidates[k] = blaming(*parts_.atom_solver, [&] {
      return parts_.atom_solver->improve(mixture.atoms[k], statistics, box_);
    });
  }
  for (int halvings = 0; halvings <= kMostHalvings && !candidates.empty(); ++halvings) {
    const std::vector<double> rises = cost_rises(mixture, tally, coupler, candidates);
    for (auto open = candidates.begin(); open != candidates.end();) {
      auto& [k, candidate] = *open;
      Repulsion::Trial trial = repulsion_.try_move(k, candidate);
      if (rises[k] - trial.gain <= kRounding * tally.costs[k]) {
        repulsion_.accept(std::move(trial));
        mixture.atoms[k] = std::move(candidate);
        open = candidates.erase(open);
      } else {
        move_halfway_to(mixture.atoms[k].structure, candidate.structure);
        move_halfway_to(mixture.atoms[k].features, candidate.features);
        for (auto& [label, bond] : candidate.bonds) {
          const auto& own = mixture.atoms[k].bonds;
          move_halfway_to(own.contains(label) ? own.at(label) : Matrix(bond.rows(), bond.rows()),
                          bond);
        }
        ++open;
      }
    }
  }
}

void update_priors(Mixture& mixture, const Tally& tally) {
  mixture.priors = tally.shares;
  normalize_sum(mixture.priors);
  for (Index k = 0; k < mixture.size(); ++k) {
    if (std::accumulate(tally.masses[k].begin(), tally.masses[k].end(), 0.0) > 0) {
      normalize_sum(mixture.atoms[k].mass = tally.masses[k]);
    }
  }
}

}  // namespace gromlet::frame
