#include "search.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/numerics/annealing.hpp>
#include <gromlet/random.hpp>
#include <numeric>

#include "anneal.hpp"
#include "polish.hpp"

namespace gromlet::align {
namespace {

/// Each pair's own cost for the start of this number. Starts differ in what they trust, because
/// hints mislead where a graph is a part of the other, and features may say nothing.
FloatMatrix linear_cost(const Problem& problem, int start, double feature_weight,
                        Context& context) {
  constexpr float kNoise = 1e-3F;
  constexpr float kForbidden = 1e6F;
  FloatMatrix cost;
  problem.write_feature_cost(feature_weight * (start % 3 == 1 ? 0.01 : 1), cost, context);
  if ((start % 2 == 0) != problem.has_spare_row()) {
    add_hints(problem, start % 4 < 2 ? 0.1 : 1, cost);
  }
  add_noise(kNoise * static_cast<float>(start < 4 ? 1 : 10 * start), mix(context.seed(), start),
            cost);
  for (const auto& [row, column] : problem.known) {
    std::fill_n(cost.row(row), cost.columns(), kForbidden);
    for (Index i = 0; i < cost.rows(); ++i) {
      cost(i, column) = i == row ? 0 : kForbidden;
    }
  }
  return cost;
}

/// In edges: by how much the structures' cosine falls short of 1, and the features' cost. Unlike a
/// count of conserved edges, it does not favour the densest part of the larger graph.
struct Shortfall {
  Shortfall(const Problem& problem, const Matching& matching, double feature_weight,
            Context& context) {
    const Overlap overlap = overlap_of(problem, matching);
    if (problem.rows.features.columns() > 0) {
      FloatMatrix cost;
      problem.write_feature_cost(feature_weight, cost, context);
      features = sum_at(matching, cost);
    }
    const double least = std::min(overlap.row_squares, overlap.column_squares);
    const double scale = std::sqrt(overlap.row_squares / std::max(overlap.column_squares, 1e-300));
    total = overlap.row_squares - overlap.products * scale + features;
    // Where one graph's edges are among the other's, no matching conserves more.
    const bool is_nested = !problem.has_spare_row() && overlap.has_equal_weights &&
                           overlap.products >= least * (1 - 1e-9);
    is_perfect = total <= 1e-9 * least || (is_nested && features == 0);
  }

  double features = 0;
  double total = 0;
  bool is_perfect = false;
};

}  // namespace

Overlap overlap_of(const Problem& problem, const Matching& matching) {
  std::vector<bool> is_matched(problem.columns.nodes());
  for (const int column : matching) {
    is_matched[column] = true;
  }
  Overlap sums;
  std::vector<double> partners(problem.columns.nodes());
  for (std::size_t n = 0; n < problem.rows.layers.size(); ++n) {
    const double half = problem.rows.layers[n].weight / 2;
    for (Index i = 0; i < problem.rows.nodes(); ++i) {
      const auto theirs = problem.columns.layers[n].row(matching[i]);
      for (const auto& [j, l, value] : theirs) {
        partners[l] = value;
        sums.has_equal_weights &= std::abs(value - 1) < 1e-9;
        sums.column_squares += is_matched[l] ? half * value * value : 0;
        sums.either += is_matched[l] ? half : 0;
      }
      for (const Entry& own : problem.rows.layers[n].row(i)) {
        sums.products += half * own.value * partners[matching[own.column]];
        sums.has_equal_weights &= std::abs(own.value - 1) < 1e-9;
        sums.row_squares += half * own.value * own.value;
        sums.either += partners[matching[own.column]] == 0 ? half : 0;
      }
      for (const Entry& entry : theirs) {
        partners[entry.column] = 0;
      }
    }
  }
  return sums;
}

Matching best_matching(const Problem& problem, const SearchSettings& settings, Context& context) {
  constexpr double kCellsForAllStarts = 1e6;
  const auto judge = [&](const Matching& matching) {
    return Shortfall(problem, matching, settings.feature_weight, context);
  };
  // In canonical order, copies match as they stand.
  Matching best(problem.rows.nodes());
  std::iota(best.begin(), best.end(), 0);
  if (std::ranges::all_of(problem.known, [](NodePair pair) { return pair.first == pair.second; }) &&
      !problem.has_spare_row() && judge(best).is_perfect) {
    return best;
  }
  const double cells = 1.0 * problem.rows.nodes() * problem.columns.nodes();
  const int starts =
      settings.starts.value_or(static_cast<int>(std::clamp(kCellsForAllStarts / cells, 2.0, 32.0)));
  double least = INFINITY;
  for (int start = 0; start < starts; ++start) {
    const FloatMatrix linear = linear_cost(problem, start, settings.feature_weight, context);
    const Matching rounded = annealed(problem, linear, context);
    Matching found = polished(problem, rounded, linear, context);
    Shortfall shortfall = judge(found);
    // Polishing counts edges alone, so between unequal sizes it may do harm.
    if (problem.has_spare_row() && judge(rounded).total < shortfall.total &&
        std::ranges::all_of(problem.known,
                            [&](NodePair pair) { return rounded[pair.first] == pair.second; })) {
      shortfall = judge(found = rounded);
    }
    // Two starts that differ seldom end at the same wrong answer, unless the graphs are small.
    const bool is_confirmed =
        !settings.starts && starts < 32 && std::abs(shortfall.total - least) <= 0.01 * least;
    if (start == 0 || shortfall.total < least) {
      least = shortfall.total;
      best = std::move(found);
    }
    if (shortfall.is_perfect || is_confirmed) {
      break;
    }
  }
  return best;
}

double search_bytes(Index smaller, Index larger) {
  return (5.0 * sizeof(float) + sizeof(double)) * FloatMatrix::padded(smaller + 1) *
         FloatMatrix::padded(larger);
}

}  // namespace gromlet::align
