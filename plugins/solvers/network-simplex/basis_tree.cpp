#include "basis_tree.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <gromlet/numerics/simd.hpp>
#include <limits>
#include <utility>

namespace gromlet::simplex {
namespace {

constexpr double kClosed = -std::numeric_limits<double>::infinity();
constexpr Index kNoParent = -1;
/// Reduced costs within this share of the largest cost count as 0.
constexpr double kRelativeTolerance = 1e-13;

std::int64_t bit_of(Index column) { return static_cast<std::int64_t>(1ULL << (column % 64)); }

}  // namespace

BasisTree::BasisTree(const PaddedMatrix& cost, const Marginals& marginals, Basis& basis,
                     PaddedMatrix& potentials)
    : cost_(cost),
      rows_(cost.rows()),
      columns_(cost.columns()),
      words_((columns_ + 63) / 64),
      unit_bits_(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(2 * rows_ + 1)))),
      // A multiple of both sizes, so that uniform masses are exact.
      total_units_((Word{1} << std::min(50, 61 - unit_bits_)) / (rows_ * columns_) * rows_ *
                   columns_),
      pricing_(pricing(cost.stride())) {
  const Index nodes = rows_ + columns_;
  // One set more than there are nodes: a pivot needs it for scratch.
  const Index size = nodes * (2 + words_) + words_;
  const bool is_warm = std::ssize(basis) == size;
  if (!is_warm) {
    basis.assign(size, 0);
  }
  parent_ = basis.data();
  flow_ = parent_ + nodes;
  below_ = flow_ + nodes;
  potentials.reshape(1, columns_);
  std::fill(potentials.data() + columns_, potentials.data() + cost.stride(), kClosed);
  prices_ = {cost.data(),        rows_,
             cost.stride(),      potentials.data(),
             parent_ + columns_, kRelativeTolerance * simd::largest_magnitude(cost)};
  if (!is_warm) {
    build_greedily(marginals);
  }
  compute_potentials();
}

void BasisTree::set_masses(std::span<const double> masses, Word* flows) const {
  Word missing = total_units_;
  for (Index i = 0; i < std::ssize(masses); ++i) {
    const auto half_units = static_cast<Word>(2 * masses[i] * total_units_);
    const Word units = std::max<Word>(1, (half_units + 1) / 2);
    missing -= units;
    flows[i] = units << unit_bits_;
  }
  if (missing != 0) {
    *std::max_element(flows, flows + masses.size()) += missing * (Word{1} << unit_bits_);
  }
}

/// Each row in turn fills its cheapest open columns. Each such step uses up either the row or the
/// column, which then hangs from the other with what it had left as its flow.
void BasisTree::build_greedily(const Marginals& marginals) {
  set_masses(marginals.columns, flow_);
  set_masses(marginals.rows, flow_ + columns_);
  flow_[0] += rows_;
  // Net of its mean, a column that is cheap for every row does not go to the first rows.
  std::fill_n(prices_.potentials, columns_, 0.0);
  for (Index i = 0; i < rows_; ++i) {
    ++flow_[columns_ + i];
    for (Index j = 0; j < columns_; ++j) {
      prices_.potentials[j] += marginals.rows[i] * cost_(i, j);
    }
  }
  for (Index j = 0; j < columns_; ++j) {
    // Without a cheapest column, the loop below would never end.
    if (!std::isfinite(prices_.potentials[j])) {
      throw InputError("the transport costs overflow; scale the features and weights down");
    }
    parent_[j] = kNoParent;
    below(j)[j / 64] = bit_of(j);
  }
  for (Index row = columns_; row < columns_ + rows_;) {
    const Index column = pricing_.cheapest_column(prices_, cost_.row(row - columns_));
    const bool fills_column = flow_[column] < flow_[row];
    const Index child = fills_column ? column : row;
    const Index parent = fills_column ? row : column;
    parent_[child] = parent;
    flow_[parent] -= flow_[child];
    for (Index word = 0; word < words_; ++word) {
      below(parent)[word] |= below(child)[word];
    }
    if (fills_column) {
      prices_.potentials[column] = kClosed;
    } else {
      ++row;
    }
  }
}

void BasisTree::compute_potentials() {
  std::fill_n(prices_.potentials, columns_, 0.0);
  for (Index column = 0; column < columns_; ++column) {
    if (const Index row = parent_[column]; row != kNoParent) {
      const double* costs = cost_.row(row - columns_);
      pricing_.shift_potentials(prices_, below(column), costs[column] - costs[parent_[row]]);
    }
  }
}

template <bool OneWord>
void BasisTree::pivot(const Arc& entering) {
  // Copies, because the compiler cannot know that writing to the tree leaves the members alone.
  const Index words = OneWord ? 1 : words_;
  const Index columns = columns_;
  Word* const parent = parent_;
  Word* const flow = flow_;
  Word* const sets = below_;
  const Index row = columns + entering.row;
  const Index column = entering.column;
  const Word* const column_word = sets + (OneWord ? 0 : column / 64);
  const Word column_bit = bit_of(column);

  // The cycle is the two paths up to the first common ancestor. On each, flow falls on every other
  // arc, starting with the first; the least of those leaves.
  Word step = std::numeric_limits<Word>::max();
  Index leaving = row;
  Index join = row;
  for (; (column_word[join * words] & column_bit) == 0; join = parent[join]) {
    const Word room = join >= columns ? flow[join] : step;
    leaving = room < step ? join : leaving;
    step = std::min(step, room);
  }
  for (Index node = column; node != join; node = parent[node]) {
    const Word room = node < columns ? flow[node] : step;
    leaving = room < step ? node : leaving;
    step = std::min(step, room);
  }

  // What hangs from the leaving arc moves, and hangs from the entering arc instead.
  const bool row_side_moves = leaving >= columns;
  const Index near_end = row_side_moves ? row : column;
  const Index far_end = row_side_moves ? column : row;
  Word* const moved = sets + (rows_ + columns) * words;
  for (Index word = 0; word < words; ++word) {
    moved[word] = sets[leaving * words + word];
  }
  pricing_.shift_potentials(prices_, moved,
                            row_side_moves ? -entering.reduced_cost : entering.reduced_cost);
  const auto update_path = [&](Index node, Word change) {
    for (; node != join; node = parent[node], change = -change) {
      flow[node] += change;
      for (Index word = 0; word < words; ++word) {
        sets[node * words + word] ^= moved[word];
      }
    }
  };
  update_path(far_end, -step);
  update_path(parent[leaving], step);

  // The path from the entering arc to the leaving one turns upside down. Each node on it takes
  // over the arc of the one before, and has below it all that moves but what was below that one.
  Index new_parent = far_end;
  Word new_flow = step;
  Word change = -step;
  Word* const carried = moved;
  const Word* const all_moved = sets + leaving * words;
  for (Index node = near_end; new_parent != leaving; change = -change) {
    for (Index word = 0; word < words; ++word) {
      const Word rest = all_moved[word] ^ sets[node * words + word];
      sets[node * words + word] = std::exchange(carried[word], rest);
    }
    new_flow = std::exchange(flow[node], new_flow) + change;
    const Index old_parent = std::exchange(parent[node], new_parent);
    new_parent = std::exchange(node, old_parent);
  }
}

double BasisTree::reduced_cost(Index row, Index column) const {
  const Index parent = parent_[columns_ + row];
  return (cost_(row, column) - prices_.potentials[column]) -
         (cost_(row, parent) - prices_.potentials[parent]);
}

Index BasisTree::pivot_on_shortlists(Index limit) {
  constexpr Index kListedRows = 32;
  constexpr double kLeastShareOfBest = 0.1;
  thread_local std::vector<Arc> arcs;
  Index pivots = 0;
  for (Index idle_rows = 0; idle_rows < rows_ && pivots < limit;) {
    arcs.clear();
    for (Index left = kListedRows; left > 0; --left) {
      const auto row = static_cast<int>(std::exchange(next_row_, (next_row_ + 1) % rows_));
      const int column = pricing_.cheapest_column(prices_, cost_.row(row));
      if (reduced_cost(row, column) < -prices_.tolerance) {
        arcs.push_back({row, column});
      }
    }
    idle_rows = arcs.empty() ? idle_rows + kListedRows : 0;
    double least_gain = 0;
    while (!arcs.empty()) {
      for (Arc& arc : arcs) {
        arc.reduced_cost = reduced_cost(arc.row, arc.column);
      }
      const Arc best = std::ranges::min(arcs, {}, &Arc::reduced_cost);
      least_gain = least_gain == 0
                       ? std::max(prices_.tolerance, -kLeastShareOfBest * best.reduced_cost)
                       : least_gain;
      if (!(-best.reduced_cost > least_gain)) {
        break;
      }
      pivot<false>(best);
      ++pivots;
    }
  }
  return std::min(pivots, limit);
}

Index BasisTree::optimize(Index limit) {
  constexpr Index kLongestShortRow = 48;
  if (columns_ > kLongestShortRow) {
    return pivot_on_shortlists(limit);
  }
  Index pivots = 0;
  for (; pivots < limit; ++pivots) {
    const Arc entering = pricing_.find_entering(prices_, next_row_);
    if (entering.row < 0) {
      break;
    }
    if (words_ == 1) {
      pivot<true>(entering);
    } else {
      pivot<false>(entering);
    }
  }
  return pivots;
}

double BasisTree::write_plan(std::vector<Entry>& plan) const {
  plan.resize(rows_ + columns_);
  const double unit = 1 / static_cast<double>(total_units_);
  const Word half = Word{1} << (unit_bits_ - 1);
  Index count = 0;
  const auto add = [&](Index row, Index column, Word flow) {
    const Word units = (flow + half) >> unit_bits_;
    plan[count] = {static_cast<int>(row), static_cast<int>(column), units * unit};
    count += units > 0 ? 1 : 0;
  };
  for (Index row = 0; row < rows_; ++row) {
    add(row, parent_[columns_ + row], flow_[columns_ + row]);
  }
  for (Index column = 0; column < columns_; ++column) {
    // The root has no flow left, so it adds nothing.
    add(parent_[column] - columns_, column, flow_[column]);
  }
  plan.resize(count);
  return simd::dot(cost_, plan);
}

}  // namespace gromlet::simplex
