#pragma once

#include <gromlet/matrix.hpp>

namespace gromlet {

/// A column for each row, no two the same, at the least total cost.
struct Assignment {
  std::vector<int> columns;
  /// One for each column. Those of a like problem make a square one quick; otherwise leave it
  /// empty.
  std::vector<double> potentials;
  double precision = 0;  ///< How far above the least the mean cost may be, through rounding.
  Index paths = 0;       ///< How many rows needed a search.
};

/// `cost` has no more rows than columns. Throws InputError if it is not finite.
void assign(const PaddedMatrix& cost, Assignment& assignment);

}  // namespace gromlet
