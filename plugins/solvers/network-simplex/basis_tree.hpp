#pragma once

#include <gromlet/interfaces/transport_solver.hpp>

#include "pricing.hpp"

namespace gromlet::simplex {

/// A basis of a transport problem: a spanning tree over the columns and rows, rooted at a column.
/// It works in place on a Basis.
///
/// Flows are integers, and the supplies are perturbed so that no flow in a tree is ever 0. Every
/// pivot then lowers the cost, and the simplex cannot cycle. Each node keeps the set of columns
/// below it as bits, so that a pivot walks only its cycle and never a subtree.
class BasisTree {
 public:
  /// Builds a greedy basis if `basis` is empty. `potentials` is scratch.
  BasisTree(const PaddedMatrix& cost, const Marginals& marginals, Basis& basis,
            PaddedMatrix& potentials);

  /// Pivots until the basis is optimal, at most `limit` times. Returns the number of pivots.
  Index optimize(Index limit);
  /// Writes the flows that are not 0, and returns their cost.
  double write_plan(std::vector<Entry>& plan) const;
  /// Reduced costs within this count as 0, so a plan's cost may be as far above the least.
  double tolerance() const { return prices_.tolerance; }

 private:
  using Word = std::int64_t;

  // Nodes are numbered with the columns first.
  Word* below(Index node) const { return below_ + node * words_; }

  void set_masses(std::span<const double> masses, Word* flows) const;
  void build_greedily(const Marginals& marginals);
  void compute_potentials();
  double reduced_cost(Index row, Index column) const;
  /// For long rows: it prices some, and pivots on several of their best arcs before it prices
  /// again.
  Index pivot_on_shortlists(Index limit);
  template <bool OneWord>
  void pivot(const Arc& entering);

  const PaddedMatrix& cost_;
  Index rows_;
  Index columns_;
  Index words_;       // Per set of columns.
  int unit_bits_;     // The low bits of a flow, which hold the perturbation.
  Word total_units_;  // What a mass of 1 is.
  Word* parent_;
  Word* flow_;  // On the arc to the parent.
  Word* below_;
  Pricing pricing_;
  Prices prices_;
  Index next_row_ = 0;
};

}  // namespace gromlet::simplex
