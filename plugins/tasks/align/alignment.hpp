#pragma once

#include "search.hpp"

namespace gromlet::align {

/// In the user's numbering.
struct Alignment {
  static constexpr int kUnmatched = -1;

  const Graph* first = nullptr;
  const Graph* second = nullptr;
  std::vector<int> partners = {};  ///< For each node of `first`.
  std::vector<double> confidence = {};
  std::vector<Edge> edges = {};  ///< Those of `first`.
  std::vector<bool> is_conserved = {};
  Index second_edges = 0;

  Index conserved_edges() const;
  /// Of the edges of the graph that has fewer.
  double conserved_share() const;
};

Alignment align_pair(const Graph& first, const Graph& second, std::vector<NodePair> known,
                     const SearchSettings& settings, Context& context);

}  // namespace gromlet::align
