#include "seeding.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/blame.hpp>
#include <gromlet/numerics/structure.hpp>
#include <gromlet/toolkit/scores.hpp>

#include "calibration.hpp"

namespace gromlet::frame {
namespace {

constexpr Index kLeastJudges = 128;
constexpr Index kCandidates = 4;

/// Close-knit nodes together. At the atom's size they keep their order, so that it is the graph.
std::vector<int> pouring_order(const Graph& graph, Index atom_nodes) {
  std::vector<int> order = clustered_order(graph.adjacency);
  if (graph.nodes() == atom_nodes) {
    std::ranges::sort(order);
  }
  return order;
}

/// Pours the nodes into one atom node after another.
PaddedMatrix pouring(const Graph& graph, std::span<const int> order,
                     std::span<const double> atom_mass) {
  PaddedMatrix coupling(graph.nodes(), std::ssize(atom_mass));
  const std::vector<double> mass = graph.masses();
  Index column = 0;
  double room = atom_mass[0];
  for (const int node : order) {
    double rest = mass[node];
    while (rest > room && column + 1 < coupling.columns()) {
      coupling(node, column) = room;
      rest -= room;
      room = atom_mass[++column];
    }
    coupling(node, column) = rest;
    room = std::max(0.0, room - rest);
  }
  return coupling;
}

/// Picks atoms one at a time, judged on a subset of the graphs.
class Seeder {
 public:
  Seeder(const Parts& parts, const Sample& sample, Index atoms, Random random, Context& context)
      : distance_(*parts.distance), sample_(sample), random_(random), context_(context) {
    // Classes take turns, so that a few labelled graphs among many are all there.
    std::map<int, Index> taken;
    std::vector<std::pair<Index, int>> turns;
    for (const int graph : random_.permutation(sample.size())) {
      if (sample.weights[graph] > 0) {
        turns.emplace_back(taken[sample.classes[graph]]++, graph);
      }
    }
    std::ranges::stable_sort(turns, {}, &std::pair<Index, int>::first);
    turns.resize(std::min(std::ssize(turns), std::max(kLeastJudges, 4 * atoms)));
    for (const auto& [turn, graph] : turns) {
      judges_.push_back(graph);
    }
    sample.fetch(judges_);
    nearest_.assign(judges_.size(), INFINITY);
  }

  void add_atom(const AtomShape& shape, Start& start) {
    const bool has_members = std::ranges::count(sample_.classes, shape.atom_class) > 0;
    std::vector<Index> members;  // Positions among the judges.
    for (Index at = 0; at < std::ssize(judges_); ++at) {
      if (!has_members || sample_.classes[judges_[at]] == shape.atom_class) {
        members.push_back(at);
      }
    }
    const std::vector<double> needs = needs_of(members);
    std::vector<double> chances;
    chances.reserve(members.size());
    for (const Index at : members) {
      chances.push_back(sample_.weights[judges_[at]] * (std::isfinite(needs[at]) ? needs[at] : 1));
    }
    std::vector<Candidate> candidates(shape.source ? 1
                                                   : std::min(kCandidates, std::ssize(members)));
    for (Candidate& candidate : candidates) {
      const Index picked = random_.pick(chances);
      chances[picked] = 0;
      candidate =
          judged_candidate(shape.source.value_or(judges_[members[picked]]), shape, start.mixture);
    }
    Candidate& best = *std::ranges::min_element(candidates, {}, [&](const Candidate& candidate) {
      double total = 0;
      for (const Index at : members) {
        // The share of its distance that the candidate leaves to the judge, times its need.
        const double left = std::min(nearest_[at], candidate.distances[at]);
        total += sample_.weights[judges_[at]] *
                 (needs[at] < nearest_[at] ? left * needs[at] / nearest_[at] : left);
      }
      return std::pair(candidate.is_repeat, total);
    });

    for (Index at = 0; at < std::ssize(judges_); ++at) {
      const int judge_class = sample_.classes[judges_[at]];
      if (judge_class == kNoClass || judge_class == shape.atom_class) {
        nearest_[at] = std::min(nearest_[at], best.distances[at]);
      }
    }
    distances_.append_row(best.distances);
    prepared_atoms_.push_back(std::move(best.prepared));
    start.mixture.atoms.push_back(std::move(best.atom));
    start.mixture.atom_classes.push_back(shape.atom_class);
    start.origins.push_back(std::move(best.origin));
  }

  /// A row per judge and a column per atom.
  Matrix distances() const { return distances_.transposed(); }

 private:
  struct Candidate {
    Atom atom;
    Start::Origin origin;
    Prepared prepared = {};
    bool is_repeat = false;              // Of an earlier atom of its class.
    std::vector<double> distances = {};  // From each judge.
  };

  /// Each judge's distance to its nearest atom, but at most that of most `members`, so that no
  /// outlier counts for more than an ordinary graph that is badly served.
  std::vector<double> needs_of(std::span<const Index> members) const {
    constexpr double kOrdinaryShare = 0.9;
    std::vector<double> unserved;
    for (const Index at : members) {
      if (nearest_[at] > 0) {
        unserved.push_back(nearest_[at]);
      }
    }
    std::vector<double> needs = nearest_;
    if (!unserved.empty()) {
      const double most = quantile_of(unserved, kOrdinaryShare);
      std::ranges::replace_if(
          needs, [&](double need) { return need > most; }, most);
    }
    return needs;
  }

  double distance_between(const PreparedGraph& graph, const PreparedGraph& atom) const {
    WarmStart state;
    return blaming(distance_, [&] { return distance_.improve(graph, atom, state, context_); })
        .value;
  }

  Candidate coarsened(Index source, PaddedMatrix coupling, const AtomShape& shape,
                      const Mixture& earlier) const {
    constexpr double kSameAtom = 1e-9;  // As a share of the first atom's largest distance.
    Candidate candidate{
        blaming(distance_, [&] { return distance_.coarsen(sample_.prepared(source), coupling); }),
        {source, std::move(coupling)}};
    candidate.atom.mass = shape.mass;
    candidate.prepared = prepare_atom(distance_, candidate.atom);
    for (Index k = 0; k < earlier.size() && !candidate.is_repeat; ++k) {
      candidate.is_repeat = earlier.atom_classes[k] == shape.atom_class &&
                            earlier.atoms[k].nodes() == candidate.atom.nodes() &&
                            distance_between(*candidate.prepared, *prepared_atoms_[k]) <=
                                kSameAtom * std::ranges::max(distances_.row(0));
    }
    return candidate;
  }

  Candidate judged_candidate(Index source, const AtomShape& shape, const Mixture& earlier) {
    const Graph graph =
        renumbered(sample_.graph(source), distance_.node_order(sample_.prepared(source)));
    const auto poured = [&](const std::vector<int>& order) {
      return coarsened(source, pouring(graph, order, shape.mass), shape, earlier);
    };
    Candidate candidate = poured(pouring_order(graph, std::ssize(shape.mass)));
    // Different graphs can coarsen alike, and EM would never part the two atoms.
    if (candidate.is_repeat) {
      candidate = poured(random_.permutation(graph.nodes()));
    }
    candidate.distances.resize(judges_.size());
    const auto judge = [&](Batch batch) {
      std::vector<double> distances;
      for (Index at = batch.first; at < batch.last; ++at) {
        distances.push_back(distance_between(sample_.prepared(judges_[at]), *candidate.prepared));
      }
      return distances;
    };
    context_.run(resident_batches(std::ssize(judges_), judge, [&](Batch batch, auto distances) {
      std::ranges::copy(distances, candidate.distances.begin() + batch.first);
    }));
    return candidate;
  }

  const AtomDistance& distance_;
  const Sample& sample_;
  Random random_;
  Context& context_;
  std::vector<Index> judges_;
  std::vector<double> nearest_;  // Each judge's distance to the nearest atom that can make it.
  Matrix distances_;
  std::vector<Prepared> prepared_atoms_;
};

}  // namespace

AtomShape uniform_shape(Index nodes) { return {std::vector<double>(nodes, 1.0 / nodes)}; }

Start seed_mixture(const Parts& parts, const Sample& sample, std::span<const AtomShape> shapes,
                   std::optional<double> sigma, Random random, Context& context) {
  Seeder seeder(parts, sample, std::ssize(shapes), random, context);
  Start start;
  for (const AtomShape& shape : shapes) {
    seeder.add_atom(shape, start);
  }
  Mixture& mixture = start.mixture;
  mixture.priors.assign(shapes.size(), 1.0 / mixture.size());
  mixture.sigma = sigma ? *sigma : calibrated_sigma(parts, mixture, seeder.distances(), context);
  return start;
}

}  // namespace gromlet::frame
