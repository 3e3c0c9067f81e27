#include <gromlet/interfaces/atom_solver.hpp>

#include "atoms.hpp"
#include "repeats.hpp"
#include "samples.hpp"

namespace gromlet::conformance {
namespace {

constexpr Index kAtomColumns = 3;

struct AtomCase {
  std::string name;
  Atom atom;
  AtomStatistics statistics;
  bool pulls = false;  ///< Whether the sum is strictly convex, and its minimum elsewhere.

  double sum_at(const Atom& at) const {
    double sum = 0;
    for (Index j = 0; j < at.nodes(); ++j) {
      for (Index l = 0; l < at.nodes(); ++l) {
        const double x = at.structure(j, l);
        sum += statistics.structure_weight(j, l) * x * x - 2 * statistics.structure_sum(j, l) * x;
      }
      for (Index column = 0; column < kAtomColumns; ++column) {
        const double x = at.features(j, column);
        sum += statistics.feature_weight[j] * x * x - 2 * statistics.feature_sum(column, j) * x;
      }
    }
    return sum;
  }
};

/// Adds weight·‖atom − target‖², by mass. Some targets lie outside the box.
void pull_towards(const Atom& target, double weight, AtomStatistics& statistics) {
  const auto stretched = [](double value) { return 2 * value - 0.5; };
  for (Index j = 0; j < target.nodes(); ++j) {
    for (Index l = 0; l < target.nodes(); ++l) {
      const double share = weight * (target.mass[j] * target.mass[l]);
      statistics.structure_weight(j, l) += share;
      statistics.structure_sum(j, l) += share * stretched(target.structure(j, l));
    }
    statistics.feature_weight[j] += weight * target.mass[j];
    for (Index column = 0; column < kAtomColumns; ++column) {
      statistics.feature_sum(column, j) +=
          weight * target.mass[j] * stretched(target.features(j, column));
    }
  }
}

std::vector<AtomCase> atom_cases() {
  std::vector<AtomCase> cases;
  Random random(2);
  for (const Index nodes : {1, 2, 5, 9}) {
    for (const std::vector<double>& weights : std::vector<std::vector<double>>{
             {1, 2}, {1e4, 3e4}, {1e-4, 1e-5}, {0, 0}, {1, -1}, {1, -3}}) {
      const Atom atom = sample_atom(nodes, kAtomColumns, kAtomColumns, random);
      AtomStatistics statistics(atom);
      for (const double weight : weights) {
        pull_towards(sample_atom(nodes, kAtomColumns, kAtomColumns, random), weight, statistics);
      }
      cases.push_back({fmt::format("two graphs with the weights {}, and a box of [0, 1]\n"
                                   "structure {}\nstructure_sum {}\nstructure_weight {}",
                                   shown(weights), shown(atom.structure),
                                   shown(statistics.structure_sum.unpadded()),
                                   shown(statistics.structure_weight.unpadded())),
                       atom, statistics, weights[1] > 0});
    }
  }
  return cases;
}

}  // namespace

void check_atom_solver(const Subject& subject) {
  const auto& solver = subject.as<AtomSolver>();
  Checks& checks = subject.checks;
  const std::vector<AtomCase> cases = atom_cases();
  const AtomBox box{0, 1, std::vector(kAtomColumns, 0.0), std::vector(kAtomColumns, 1.0)};
  const auto improved = [&](const AtomCase& input) {
    Atom atom = solver.improve(input.atom, input.statistics, box);
    expect_shape("a structure", atom.structure, input.atom.nodes(), input.atom.nodes());
    expect_shape("features", atom.features, input.atom.nodes(), kAtomColumns);
    return atom;
  };

  checks.run("symmetry and shape", each(cases, [&](const AtomCase& input) {
               expect_atom(improved(input), kAtomColumns, kAtomColumns);
             }));
  checks.run("inside the box",
             each(cases, [&](const AtomCase& input) { expect_inside(improved(input), box); }));
  checks.run("never rises", each(cases, [&](const AtomCase& input) {
               const double before = input.sum_at(input.atom);
               expect_at_most("at most the sum at the old atom", input.sum_at(improved(input)),
                              before, kRounding * std::abs(before));
             }));
  checks.run("descent", each(cases, [&](const AtomCase& input) {
               const double before = input.sum_at(input.atom);
               const double after = input.sum_at(improved(input));
               expect(!input.pulls || after < before,
                      fmt::format("a sum below that at the old atom, {:.12g}", before),
                      fmt::format("{:.12g}", after));
             }));
  check_repeats(subject, calls_for(cases, [&](const AtomCase& input, Context& /*context*/) {
                  return contents_of(improved(input));
                }));
}

}  // namespace gromlet::conformance
