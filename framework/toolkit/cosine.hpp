#pragma once

#include <cmath>
#include <span>

namespace gromlet {

/// Scales a graph's kernel row as if each graph's value with itself were 1. Graphs whose own value
/// is 0 are like each other, and unlike the rest.
inline void to_cosines(std::span<double> row, double own, std::span<const double> others) {
  for (std::size_t j = 0; j < row.size(); ++j) {
    if (const double product = own * others[j]; product > 0) {
      row[j] /= std::sqrt(product);
    } else {
      row[j] = own == others[j] ? 1 : 0;
    }
  }
}

}  // namespace gromlet
