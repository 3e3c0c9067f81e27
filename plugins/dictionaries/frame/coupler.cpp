#include "coupler.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/blame.hpp>
#include <utility>

namespace gromlet::frame {
namespace {

/// A graph with a smaller posterior is left out of an atom's statistics: its products would be
/// subnormal, which is slow.
constexpr double kNegligiblePosterior = 1e-100;

/// Its rows, the length of its basis, its coupling, and its basis in half words, which doubles hold
/// exactly.
void pack_state(const WarmStart& state, std::vector<double>& packed) {
  const auto& [coupling, basis] = state;
  packed.insert(packed.end(),
                {static_cast<double>(coupling.rows()), static_cast<double>(basis.size())});
  for (Index i = 0; i < coupling.rows(); ++i) {
    packed.insert(packed.end(), coupling.row(i), coupling.row(i) + coupling.columns());
  }
  for (const std::uint64_t word : basis) {
    packed.insert(packed.end(),
                  {static_cast<double>(word >> 32U), static_cast<double>(word & 0xFFFFFFFFU)});
  }
}

/// Returns the end of what it has read.
const double* unpack_state(const double* next, Index columns, WarmStart& state) {
  const auto whole_number = [&] { return static_cast<std::uint64_t>(*next++); };
  auto& [coupling, basis] = state;
  coupling.reset(whole_number(), columns);
  basis.resize(whole_number());
  for (Index i = 0; i < coupling.rows(); ++i, next += columns) {
    std::copy_n(next, columns, coupling.row(i));
  }
  for (std::int64_t& word : basis) {
    const std::uint64_t high = whole_number() << 32U;
    word = static_cast<std::int64_t>(high | whole_number());
  }
  return next;
}

}  // namespace

Coupler::Coupler(const Parts& parts, const Sample& sample, Index atoms, Context& context)
    : parts_(parts),
      sample_(sample),
      context_(context),
      states_(sample.size()),
      sums_(resident_batches(sample.size(), {}, {}).count),
      distances_(sample.size(), atoms),
      posteriors_(sample.size(), atoms) {}

void Coupler::start_from(Index graph, Index atom, const PaddedMatrix& coupling) {
  states_of(graph)[atom] = {coupling, {}};
}

void Coupler::put_aside(Checkpoint& checkpoint) {
  const auto pack = [&](Batch batch) {
    std::vector<double> packed;
    for (Index graph = batch.first; graph < batch.last; ++graph) {
      packed.insert(packed.end(), posteriors_.row(graph).begin(), posteriors_.row(graph).end());
      for (const WarmStart& state : states_of(graph)) {
        pack_state(state, packed);
      }
    }
    return packed;
  };
  Blocks blocks = resident_batches(sample_.size(), pack,
                                   [&](Batch, auto packed) { checkpoint.put_aside(packed); });
  blocks.only_for_files = true;
  context_.run(blocks);
}

void Coupler::restore(const Checkpoint& checkpoint, const Mixture& mixture) {
  const auto unpack = [&](Batch batch) {
    const std::vector<double> packed = checkpoint.aside(batch.number);
    const double* next = packed.data();
    for (Index graph = batch.first; graph < batch.last; ++graph) {
      std::copy_n(std::exchange(next, next + mixture.size()), mixture.size(),
                  posteriors_.row(graph).data());
      for (Index k = 0; k < mixture.size(); ++k) {
        next = unpack_state(next, mixture.atoms[k].nodes(), states_of(graph)[k]);
      }
    }
    return std::vector<double>();
  };
  context_.run(resident_batches(sample_.size(), unpack, [](Batch, auto) {}));
}

Matrix Coupler::distances() const {
  Matrix all(distances_.rows(), distances_.columns());
  const auto own_rows = [&](Batch batch) {
    return std::vector(distances_.data() + batch.first * all.columns(),
                       distances_.data() + batch.last * all.columns());
  };
  context_.run(resident_batches(sample_.size(), own_rows, [&](Batch batch, auto rows) {
    std::ranges::copy(rows, all.row(batch.first).data());
  }));
  return all;
}

void Coupler::visit(Index graph, const Mixture& mixture, std::span<const Prepared> atoms,
                    Posteriors posteriors, Tally& tally) {
  const AtomDistance& distance = *parts_.distance;
  const GenerationKernel& generation = *parts_.generation;
  const PreparedGraph& prepared = sample_.prepared(graph);
  const auto states = states_of(graph);
  const auto distances = distances_.row(graph);
  const auto posterior = posteriors_.row(graph);

  for (Index k = 0; k < mixture.size(); ++k) {
    if (mixture.can_make(k, sample_.classes[graph])) {
      distances[k] = blaming(distance, [&] {
                       return distance.improve(prepared, *atoms[k], states[k], context_);
                     }).value;
    }
  }
  if (posteriors == Posteriors::kUpdate) {
    const std::vector<double> old(posterior.begin(), posterior.end());
    tally.log_likelihood +=
        sample_.weights[graph] *
        posterior_of(mixture, generation, distances, sample_.classes[graph], posterior);
    for (Index k = 0; k < mixture.size(); ++k) {
      tally.posterior_change += std::abs(posterior[k] - old[k]);
    }
  }
  for (Index k = 0; k < mixture.size(); ++k) {
    if (posterior[k] < kNegligiblePosterior) {
      continue;
    }
    const PaddedMatrix& coupling = states[k].coupling;
    const double share = sample_.weights[graph] * posterior[k];
    const double weight = share * slope_under(generation, distances[k], mixture.sigma);
    tally.shares[k] += share;
    tally.costs[k] += share * cost_under(generation, distances[k], mixture.sigma);
    tally.total_weight += weight;
    blaming(distance, [&] {
      return distance.accumulate(prepared, *atoms[k], coupling, weight, tally.statistics[k]);
    });
    for (Index i = 0, rows = distance.learns_mass() ? coupling.rows() : 0; i < rows; ++i) {
      for (Index j = 0; j < coupling.columns(); ++j) {
        tally.masses[k][j] += share * coupling(i, j);
      }
    }
  }
}

Tally Coupler::pass(const Mixture& mixture, Posteriors posteriors) {
  return pass_over(mixture, posteriors, [](Batch) { return true; });
}

Tally Coupler::partial_pass(const Mixture& mixture, int round) {
  constexpr Index kFewestGraphs = 256;
  constexpr Index kRun = 4;  // Batches that go together, so that several processes have work.
  constexpr Index kParts = 4;
  // Only then do old sums still bound the objective, which so cannot fall.
  const bool sums_stand = parts_.distance->quadratic() && parts_.generation->concave();
  return pass_over(mixture, Posteriors::kKeep, [&](Batch batch) {
    return !sums_stand || sample_.size() < kFewestGraphs ||
           (batch.number / kRun + round) % kParts == 0;
  });
}

Tally Coupler::pass_over(const Mixture& mixture, Posteriors posteriors,
                         const std::function<bool(Batch)>& is_visited) {
  const std::vector<Prepared> atoms = prepare_atoms(*parts_.distance, mixture.atoms);
  Tally total;
  total.shape(mixture);
  const auto tally_of = [&](Batch batch) {
    std::vector<double>& sums = sums_[batch.number];
    if (!is_visited(batch)) {
      return sums;
    }
    // Kept by the thread, because with many labels it is large. It is taken out while in use, so
    // that an exception cannot leave sums behind in it.
    thread_local Tally spare;
    Tally tally = std::exchange(spare, {});
    tally.shape(mixture);
    for (Index graph = batch.first; graph < batch.last; ++graph) {
      visit(graph, mixture, atoms, posteriors, tally);
    }
    sums = tally.drain();
    spare = std::move(tally);
    return sums;
  };
  context_.run(
      resident_batches(sample_.size(), tally_of, [&](Batch, auto packed) { total.add(packed); }));
  return total;
}

std::vector<double> Coupler::costs_of(const Mixture& mixture,
                                      std::span<const Prepared> candidates) const {
  const auto costs_in = [&](Batch batch) {
    std::vector<double> costs(mixture.size(), 0.0);
    for (Index graph = batch.first; graph < batch.last; ++graph) {
      for (Index k = 0; k < mixture.size(); ++k) {
        if (candidates[k] && posteriors_(graph, k) >= kNegligiblePosterior) {
          const double value = blaming(*parts_.distance, [&] {
            return parts_.distance->evaluate(sample_.prepared(graph), *candidates[k],
                                             states_[graph][k].coupling);
          });
          costs[k] += sample_.weights[graph] * posteriors_(graph, k) *
                      cost_under(*parts_.generation, value, mixture.sigma);
        }
      }
    }
    return costs;
  };
  std::vector<double> total(mixture.size(), 0.0);
  context_.run(resident_batches(sample_.size(), costs_in, [&](Batch, auto costs) {
    std::ranges::transform(total, costs, total.begin(), std::plus<>());
  }));
  return total;
}

}  // namespace gromlet::frame
