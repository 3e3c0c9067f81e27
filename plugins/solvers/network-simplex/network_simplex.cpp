#include <algorithm>
#include <bit>
#include <cmath>
#include <gromlet/numerics/assignment.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/plugin.hpp>

#include "basis_tree.hpp"

namespace gromlet::simplex {
namespace {

struct Pivoted {
  Solution solution;
  double tolerance = 0;
};

/// Between equally many equal masses, nearly every pivot would move no mass.
bool is_assignment(const Marginals& marginals) {
  constexpr std::size_t kFewestNodes = 12;
  const auto is_even = [&](double mass) { return mass == marginals.rows[0]; };
  return marginals.rows.size() == marginals.columns.size() &&
         marginals.rows.size() >= kFewestNodes && std::ranges::all_of(marginals.rows, is_even) &&
         std::ranges::all_of(marginals.columns, is_even);
}

/// Here the basis holds the bits of the columns' potentials.
Pivoted assign_rows(const PaddedMatrix& cost, double mass, Basis& basis, std::vector<Entry>& plan) {
  thread_local Assignment assignment;
  assignment.potentials.resize(std::ssize(basis) == cost.rows() ? basis.size() : 0);
  std::transform(basis.begin(), basis.begin() + std::ssize(assignment.potentials),
                 assignment.potentials.begin(), std::bit_cast<double, std::int64_t>);
  assign(cost, assignment);
  basis.resize(cost.rows());
  std::ranges::transform(assignment.potentials, basis.begin(), std::bit_cast<std::int64_t, double>);
  plan.resize(cost.rows());
  for (int row = 0; row < cost.rows(); ++row) {
    plan[row] = {row, assignment.columns[row], mass};
  }
  return {{simd::dot(cost, plan), {assignment.paths}}, assignment.precision};
}

Pivoted pivot_to_optimum(const PaddedMatrix& cost, const Marginals& marginals, Basis& basis,
                         std::vector<Entry>& plan, Context& context) {
  if (is_assignment(marginals)) {
    return assign_rows(cost, marginals.rows[0], basis, plan);
  }
  constexpr Index kPivotsBetweenChecks = 1024;
  // Far more than any solve needs; it guards against rounding that feigns progress.
  const Index limit = 100'000 + 100 * cost.size();
  thread_local PaddedMatrix potentials;
  BasisTree tree(cost, marginals, basis, potentials);
  SolveSummary summary;
  while (summary.stop == Stop::kConverged) {
    const Index pivots = tree.optimize(kPivotsBetweenChecks);
    summary.iterations += pivots;
    if (pivots < kPivotsBetweenChecks) {
      break;
    }
    context.check_interrupt();
    summary.stop = summary.iterations < limit ? Stop::kConverged : Stop::kIterationLimit;
  }
  return {{tree.write_plan(plan), summary}, tree.tolerance()};
}

/// The tolerance follows the largest cost, so a few huge costs that no good plan uses can hide all
/// differences between the others. This solves again with the huge ones capped, for as long as that
/// lowers the tolerance by much.
void refine_under_caps(const PaddedMatrix& cost, const Marginals& marginals, Basis& basis,
                       std::vector<Entry>& plan, Context& context) {
  // Rounding the masses to whole units can leave this much flow on any arc.
  const double dust = 0x1p-49 * (cost.rows() + cost.columns());
  std::vector<double> least(cost.rows());
  for (Index i = 0; i < cost.rows(); ++i) {
    least[i] = *std::min_element(cost.row(i), cost.row(i) + cost.columns());
  }
  const auto excess_of = [&](const std::vector<Entry>& entries) {
    double excess = 0;
    for (const auto& [i, j, flow] : entries) {
      excess += flow > dust ? flow * (cost(i, j) - least[i]) : 0;
    }
    return excess;
  };

  double cap = simd::largest_magnitude(cost);
  PaddedMatrix capped;
  std::vector<Entry> trial;
  while (true) {
    // Under uniform masses no flow is below 1 / (rows · columns), so no better plan meets this cap.
    const double excess = excess_of(plan);
    const double next_cap = 4 * excess * cost.rows() * cost.columns();
    if (next_cap >= cap / 100) {
      break;
    }
    cap = next_cap;
    if (excess == 0) {
      break;
    }
    capped.reset(cost.rows(), cost.columns());
    for (Index i = 0; i < cost.rows(); ++i) {
      std::transform(cost.row(i), cost.row(i) + cost.columns(), capped.row(i),
                     [&](double value) { return std::min(value - least[i], cap); });
    }
    pivot_to_optimum(capped, marginals, basis, trial, context);
    if (excess_of(trial) < excess) {
      plan = trial;
    }
  }
  std::erase_if(plan, [&](const Entry& entry) {
    return entry.value <= dust && cost(entry.row, entry.column) - least[entry.row] > cap;
  });
}

class NetworkSimplex final : public TransportSolver {
 public:
  Solution solve(const PaddedMatrix& cost, const Marginals& marginals, Basis& basis,
                 std::vector<Entry>& plan, Context& context) const override {
    constexpr double kPrecision = 1e-7;
    auto [solution, tolerance] = pivot_to_optimum(cost, marginals, basis, plan, context);
    if (tolerance > kPrecision * std::abs(solution.value)) {
      refine_under_caps(cost, marginals, basis, plan, context);
      solution.value = simd::dot(cost, plan);
    }
    return solution;
  }

  bool exact() const override { return true; }
};

GROMLET_COMPONENT(NetworkSimplex, "network-simplex",
                  "Exact transport, restarted from the last basis.");

}  // namespace
}  // namespace gromlet::simplex
