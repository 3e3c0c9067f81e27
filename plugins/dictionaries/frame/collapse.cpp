#include "collapse.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/text.hpp>
#include <gromlet/toolkit/scores.hpp>

namespace gromlet::frame {
namespace {

/// Among more atoms, or with fewer graphs for each, some atoms rightly have few graphs.
constexpr Index kFewAtoms = 12;
constexpr Index kEnoughGraphsPerAtom = 10;
/// Above the 1% that is promised, because fresh solves move some graphs to another atom.
constexpr double kLeastShare = 0.015;
constexpr int kMostAttempts = 6;

/// Which atom each graph has, among those that can make it.
struct Usage {
  Usage(const Mixture& mixture, const GenerationKernel& generation, const Matrix& distances,
        std::span<const int> classes)
      : posteriors(distances.rows(), mixture.size()),
        nearest(mixture.size()),
        likeliest(mixture.size()),
        pools(mixture.size()) {
    for (Index i = 0; i < distances.rows(); ++i) {
      const auto posterior = posteriors.row(i);
      posterior_of(mixture, generation, distances.row(i), classes[i], posterior);
      Index own = -1;
      for (Index k = 0; k < mixture.size(); ++k) {
        if (mixture.can_make(k, classes[i])) {
          ++pools[k];
          own = own < 0 || distances(i, k) < distances(i, own) ? k : own;
        }
      }
      nearest[own].push_back(i);
      least_distances.push_back(distances(i, own));
      ++likeliest[std::ranges::max_element(posterior) - posterior.begin()];
    }
  }

  Index graphs_of(Index atom) const { return std::min(std::ssize(nearest[atom]), likeliest[atom]); }

  Matrix posteriors;
  std::vector<std::vector<Index>> nearest;  ///< By atom.
  std::vector<Index> likeliest;
  std::vector<Index> pools;  ///< How many graphs each atom can make.
  std::vector<double> least_distances;
};

/// The atoms that have under `least_share` of the graphs that they can make, or only one, although
/// they have rivals and there is enough for all.
std::vector<Index> starved_atoms(const Mixture& mixture, const Usage& usage, double least_share) {
  std::vector<Index> starved;
  for (Index k = 0; k < mixture.size(); ++k) {
    const int own_class = mixture.atom_classes[k];
    const Index rivals = own_class == kNoClass
                             ? mixture.size()
                             : std::ranges::count(mixture.atom_classes, own_class);
    if (rivals > 1 && rivals <= kFewAtoms && usage.pools[k] >= kEnoughGraphsPerAtom * rivals &&
        usage.graphs_of(k) < std::max(2.0, least_share * usage.pools[k])) {
      starved.push_back(k);
    }
  }
  return starved;
}

/// The graphs of a starved atom are outliers if the other atoms are far beyond where most graphs
/// have theirs. Otherwise the atom is merely spare.
void set_outliers_aside(Index atom, const Fitted& fitted, const Usage& usage, Sample& sample) {
  constexpr double kFar = 4;
  const double far = kFar * quantile_of(usage.least_distances, 0.75);
  for (const Index graph : usage.nearest[atom]) {
    bool is_outlier = true;
    for (Index k = 0; k < fitted.mixture.size(); ++k) {
      if (k != atom && fitted.mixture.can_make(k, sample.classes[graph])) {
        is_outlier = is_outlier && fitted.distances(graph, k) > far;
      }
    }
    if (is_outlier) {
      sample.weights[graph] = 0;
    }
  }
}

/// The mean L1 distance of the posteriors from their mean.
double variety_of(const Matrix& posteriors) {
  double total = 0;
  const Matrix by_atom = posteriors.transposed();
  for (Index k = 0; k < by_atom.rows(); ++k) {
    const double mean = mean_of(by_atom.row(k));
    for (const double posterior : by_atom.row(k)) {
      total += std::abs(posterior - mean);
    }
  }
  return total / posteriors.rows();
}

}  // namespace

Fitted fit_without_collapse(const Parts& parts, const Schedule& schedule, Sample& sample,
                            std::span<const AtomShape> shapes, Context& context) {
  const std::optional<double> sigma = parts.generation->sigma();
  Fitted best;
  std::vector<double> best_weights;
  std::size_t fewest_starved = shapes.size() + 1;
  for (int attempt = 0; attempt < kMostAttempts && fewest_starved > 0; ++attempt) {
    Fitted fitted = fit_mixture(parts, schedule, sample, shapes, sigma, context, attempt);
    // A σ that is given, or a regulariser, says what is wanted, whatever comes of it.
    if (sigma || (parts.regularizer && parts.regularizer->active())) {
      return fitted;
    }
    const Usage usage(fitted.mixture, *parts.generation, fitted.distances, sample.classes);
    const std::vector<Index> starved = starved_atoms(fitted.mixture, usage, kLeastShare);
    std::vector<double> weights = sample.weights;
    for (const Index atom : starved) {
      set_outliers_aside(atom, fitted, usage, sample);
    }
    if (starved.size() < fewest_starved) {
      fewest_starved = starved.size();
      best = std::move(fitted);
      best_weights = std::move(weights);
    }
  }
  sample.weights = std::move(best_weights);
  return best;
}

void warn_of_outliers(const Sample& sample, Context& context) {
  constexpr std::size_t kMostNamed = 3;
  std::vector<Index> named;
  for (Index graph = 0; graph < sample.size() && named.size() < kMostNamed; ++graph) {
    if (sample.weights[graph] == 0) {
      named.push_back(graph);
    }
  }
  sample.fetch(named);
  std::vector<std::string> names(named.size());
  std::ranges::transform(named, names.begin(),
                         [&](Index graph) { return in_quotes(sample.graph(graph).id); });
  if (const Index count = std::ranges::count(sample.weights, 0.0); count > 0) {
    context.warn_of_flaw(
        "outliers are left out of the training",
        fmt::format("{} ({}{}) drew an atom away from all the others; every graph is still "
                    "embedded, and to train on them all, give 'generation' a 'sigma'",
                    counted(count, "graph"), join(names),
                    count > std::ssize(names) ? ", ..." : ""));
  }
}

void warn_of_collapse(const Parts& parts, const Mixture& mixture, const Matrix& distances,
                      std::span<const int> classes, Context& context) {
  constexpr double kFlat = 0.02;
  constexpr double kPromisedShare = 0.01;
  if (mixture.size() == 1 || distances.rows() <= mixture.size()) {
    return;
  }
  const Usage usage(mixture, *parts.generation, distances, classes);
  const std::vector<Index> starved = starved_atoms(mixture, usage, kPromisedShare);
  Index unused = 0;
  for (Index k = 0; k < mixture.size(); ++k) {
    unused += usage.likeliest[k] == 0 || std::ranges::count(starved, k) > 0 ? 1 : 0;
  }
  const char* automatic = "leave 'sigma' to auto";
  if (variety_of(usage.posteriors) < kFlat) {
    context.warn_of_flaw("the graphs all have nearly the same posterior",
                         parts.generation->sigma()
                             ? fmt::format("raise 'sigma', or {}", automatic)
                             : "the distance sees them as alike; give it 'features' that differ");
  } else if (unused > 0) {
    context.warn_of_flaw(
        "some atoms are unused",
        fmt::format("hardly any graphs have {} of the {} as their likeliest; lower 'atoms'{}",
                    unused, mixture.size(),
                    parts.generation->sigma() ? fmt::format(", or {}", automatic) : ""));
  }
}

}  // namespace gromlet::frame
