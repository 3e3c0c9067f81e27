#pragma once

#include <gromlet/error.hpp>
#include <gromlet/matrix.hpp>
#include <string>
#include <vector>

namespace gromlet::formats {

/// A square matrix as a file has it.
struct Square {
  Location where;
  Index size = 0;
  std::vector<Entry> entries = {};      ///< Those that are not 0, by row and then column.
  std::vector<std::string> names = {};  ///< Of the nodes, if it has them.
  std::string id = {};
  bool holds_distances = false;  ///< The format says so.

  /// Entries must come in order.
  void add(Index row, Index column, double value) {
    if (value != 0) {
      entries.push_back({static_cast<int>(row), static_cast<int>(column), value});
    }
  }
  double at(int row, int column) const;
  /// But for the rounding of float32.
  bool is_symmetric() const;
  /// Whether one side of the diagonal is empty.
  bool is_triangular() const;
  bool has_diagonal_of(double value) const;
};

}  // namespace gromlet::formats
