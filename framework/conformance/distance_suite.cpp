#include <cmath>
#include <gromlet/interfaces/distance.hpp>

#include "atoms.hpp"
#include "repeats.hpp"
#include "samples.hpp"

namespace gromlet::conformance {
namespace {

struct GraphPair {
  std::string name;
  Graph first;
  Graph second;
};

/// Each graph with itself and with the next two.
std::vector<GraphPair> pairs_of(const GraphSet& set) {
  std::vector<Graph> graphs = set.graphs;
  graphs.push_back(set.others.back());
  std::vector<GraphPair> pairs;
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    for (std::size_t j = i; j < std::min(i + 3, graphs.size()); ++j) {
      pairs.push_back({fmt::format("{}\n{}\n{}", set.name, shown(graphs[i]), shown(graphs[j])),
                       graphs[i], graphs[j]});
    }
  }
  return pairs;
}

/// The graph renumbered, without its edges, and with other features.
std::vector<Graph> variants_of(const Graph& graph) {
  std::vector<Graph> variants = {shuffled(graph), graph, graph};
  variants[1].adjacency = Adjacency(graph.nodes(), {});
  deface(variants[2]);
  variants[2].adjacency = graph.adjacency;
  return variants;
}

double slack_for(double distance) { return kRounding * (1 + std::abs(distance)); }

}  // namespace

void check_distance(const Subject& subject) {
  const auto& distance = subject.as<Distance>();
  const auto* for_atoms = dynamic_cast<const AtomDistance*>(&distance);
  Checks& checks = subject.checks;
  const auto between = [&](const Graph& first, const Graph& second, Matrix* coupling = nullptr) {
    return distance
        .between(*distance.prepare(first), *distance.prepare(second), coupling, subject.context)
        .value;
  };
  const std::vector<GraphSet> sets = accepted_sets(subject, [&](const GraphSet& set) {
    for (const GraphPair& pair : pairs_of(set)) {
      between(pair.first, pair.second);
    }
  });
  if (sets.empty()) {
    return;
  }
  std::vector<GraphPair> pairs;
  for (const GraphSet& set : sets) {
    std::ranges::move(pairs_of(set), std::back_inserter(pairs));
  }

  checks.run("finite and not negative", each(pairs, [&](const GraphPair& pair) {
               const double value = between(pair.first, pair.second);
               expect(std::isfinite(value) && value >= 0, "a finite distance of at least 0",
                      fmt::format("{}", value));
             }));
  checks.run_if(distance.symmetric(), "symmetric() is false", "symmetry",
                each(pairs, [&](const GraphPair& pair) {
                  const double value = between(pair.first, pair.second);
                  expect_near("the distance the other way round", between(pair.second, pair.first),
                              value, slack_for(value));
                }));
  checks.run_if(distance.invariant(), "invariant() is false", "renumbering",
                each(pairs, [&](const GraphPair& pair) {
                  const double value = between(pair.first, pair.second);
                  expect_near("the distance with the first graph renumbered",
                              between(shuffled(pair.first), pair.second), value, slack_for(value));
                  expect_near("the distance with the second graph renumbered",
                              between(pair.first, shuffled(pair.second)), value, slack_for(value));
                }));
  checks.run_if(distance.gives_couplings(), "gives_couplings() is false", "marginals",
                each(pairs, [&](const GraphPair& pair) {
                  Matrix coupling;
                  const double value = between(pair.first, pair.second, &coupling);
                  expect_near("the distance when a coupling is asked for", value,
                              between(pair.first, pair.second), slack_for(value));
                  expect_shape("a coupling", coupling, pair.first.nodes(), pair.second.nodes());
                  if (!distance.moves_all_mass()) {
                    expect(std::ranges::min(coupling.values()) >= 0, "no negative mass", "some");
                    return;
                  }
                  const bool is_relaxed =
                      for_atoms != nullptr ? for_atoms->learns_mass() : !distance.symmetric();
                  expect_coupling(coupling, pair.first.masses(),
                                  is_relaxed ? std::vector<double>() : pair.second.masses());
                }));
  checks.run("lower bound", [&] {
    bool is_used = false;
    each(pairs, [&](const GraphPair& pair) {
      const double value = between(pair.first, pair.second);
      const double bound =
          distance.lower_bound(*distance.prepare(pair.first), *distance.prepare(pair.second));
      expect_at_most("at most the distance", bound, value, slack_for(value));
      is_used = is_used || bound != 0;
    })();
    if (!is_used) {
      throw Skip{"lower_bound() is always 0"};
    }
  });
  checks.run("fingerprints", [&] {
    const auto fingerprint = [&](const Graph& graph) {
      return distance.fingerprint(*distance.prepare(graph));
    };
    if (!fingerprint(pairs.front().first)) {
      throw Skip{"fingerprint() gives none"};
    }
    each(pairs, [&](const GraphPair& pair) {
      const auto own = fingerprint(pair.first);
      const double value = between(pair.first, pair.second);
      for (const Graph& other : variants_of(pair.first)) {
        if (own && fingerprint(other) == own) {
          expect_near("the distance from another graph with the first one's fingerprint",
                      between(other, pair.second), value, slack_for(value));
        }
      }
    })();
  });
  checks.run("keeps no reference", each(pairs, [&](GraphPair pair) {
               const double value = between(pair.first, pair.second);
               const Prepared first = distance.prepare(pair.first);
               const Prepared second = distance.prepare(pair.second);
               deface(pair.first);
               deface(pair.second);
               expect_near("the distance after the graphs have changed since prepare()",
                           distance.between(*first, *second, nullptr, subject.context).value, value,
                           slack_for(value));
             }));
  if (for_atoms != nullptr) {
    check_atom_distance(subject, sets);
  } else {
    checks.skip("the checks with atoms", "it is no AtomDistance");
  }

  // Threads share prepared graphs as well as the distance.
  std::vector<Call> calls;
  for (const GraphPair& pair : pairs) {
    const std::shared_ptr<const PreparedGraph> second = distance.prepare(pair.second);
    calls.push_back(
        {pair.name, [&distance, &pair, second](Context& context) {
           Matrix coupling;
           Archive result;
           result.put_vector(
               "distance",
               {{distance.between(*distance.prepare(pair.first), *second, &coupling, context)
                     .value}});
           result.put_matrix("coupling", coupling);
           return result;
         }});
  }
  check_repeats_and_schedules(subject, calls);
}

}  // namespace gromlet::conformance
