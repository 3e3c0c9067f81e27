#pragma once

#include "network.hpp"

namespace gromlet::align {

struct SearchSettings {
  std::optional<int> starts;
  double feature_weight = 2;
};

/// Sums over the edges among the matched nodes, each edge counted once.
struct Overlap {
  double products = 0;  ///< Of an edge's weight and its partner's.
  double row_squares = 0;
  double column_squares = 0;
  double either = 0;  ///< How many pairs of nodes have an edge in either graph.
  bool has_equal_weights = true;
};

Overlap overlap_of(const Problem& problem, const Matching& matching);

Matching best_matching(const Problem& problem, const SearchSettings& settings, Context& context);

/// The most bytes that a search holds.
double search_bytes(Index smaller, Index larger);

}  // namespace gromlet::align
