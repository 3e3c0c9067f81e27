#include "bound.hpp"

#include <algorithm>

namespace gromlet::fgw {
namespace {

/// The mass that `entries` leave over is at 0.
template <class MassOf>
Spread spread_of(Index column, std::span<const Entry> entries, const MassOf& mass_of) {
  Spread spread{column, 0, 0, entries.empty() ? 0 : entries.front().value};
  double mass_at_zero = 1;
  for (const Entry& entry : entries) {
    spread.mean += mass_of(entry) * entry.value;
    spread.level = entry.value == spread.level ? spread.level : 0;
    mass_at_zero -= mass_of(entry);
  }
  constexpr double kRounding = 1e-13;
  double variance = mass_at_zero > kRounding ? mass_at_zero * spread.mean * spread.mean : 0;
  for (const Entry& entry : entries) {
    variance += mass_of(entry) * (entry.value - spread.mean) * (entry.value - spread.mean);
  }
  spread.deviation = std::sqrt(variance);
  return spread;
}

/// Bounds Σ S·‖x − y‖^q over any coupling of some columns.
class Gap {
 public:
  void add(const Spread& first, const Spread& second) {
    const double shift = first.mean - second.mean;
    const double stretch = first.deviation - second.deviation;
    squared_shift_ += shift * shift;
    // Exact for two masses on {0, level}; otherwise Gelbrich's bound.
    squared_cost_ += first.level != 0 && first.level == second.level
                         ? std::abs(first.level * shift)
                         : shift * shift + stretch * stretch;
    scale_ += first.mean * first.mean + first.deviation * first.deviation;
  }

  /// By Jensen's inequality, less what rounding can take from the solver's own value.
  double least_cost(double q) const {
    const double squared =
        std::max(0.0, (q >= 2 ? squared_cost_ : squared_shift_) * (1 - 1e-9) - 1e-11 * scale_);
    return q == 2 ? squared : std::pow(squared, q / 2);
  }

 private:
  double squared_shift_ = 0;
  double squared_cost_ = 0;
  double scale_ = 0;
};

}  // namespace

std::vector<Spread> spreads_of(const Space& space) {
  const auto node_mass = [&](const Entry& entry) { return space.mass[entry.row]; };
  const auto pair_mass = [&](const Entry& entry) {
    return space.mass[entry.row] * space.mass[entry.column];
  };
  std::vector<Spread> spreads = {spread_of(-1, space.structure.entries, pair_mass)};
  std::vector<Entry> dense(space.nodes());
  for (int column = 0; column < space.features.rows(); ++column) {
    for (int node = 0; node < space.nodes(); ++node) {
      dense[node] = {node, column, space.features(column, node)};
    }
    spreads.push_back(spread_of(column, dense, node_mass));
  }
  for (Index at = 0; at < std::ssize(space.indicators.columns); ++at) {
    spreads.push_back(spread_of(space.features.rows() + space.indicators.columns[at],
                                space.indicators.at(at), node_mass));
  }
  return spreads;
}

double lower_bound(const Space& first, const Space& second, const Objective& objective) {
  if (objective.free_columns || objective.is_kl() || first.spreads.empty() ||
      second.spreads.empty()) {
    return 0;
  }
  Gap structure;
  // Edges of unequal labels cost no less than their difference, unless their signs differ.
  if (!objective.edge_labels || !(first.has_negative_entry || second.has_negative_entry)) {
    structure.add(first.spreads.front(), second.spreads.front());
  }
  Gap features;
  const Spread absent;
  auto left = first.spreads.begin() + 1;
  auto right = second.spreads.begin() + 1;
  while (left != first.spreads.end() || right != second.spreads.end()) {
    const bool takes_left = right == second.spreads.end() ||
                            (left != first.spreads.end() && left->column <= right->column);
    const bool takes_right =
        !takes_left || (right != second.spreads.end() && left->column == right->column);
    features.add(takes_left ? *left++ : absent, takes_right ? *right++ : absent);
  }
  return (1 - objective.alpha) * features.least_cost(objective.q) +
         objective.alpha * structure.least_cost(objective.q);
}

}  // namespace gromlet::fgw
