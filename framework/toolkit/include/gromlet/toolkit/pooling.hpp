#pragma once

// A graph's couplings match its nodes to the atoms' nodes. So graphs of any size and numbering,
// pooled onto the same atoms, compare entry by entry.

#include <gromlet/graph.hpp>

namespace gromlet {

/// Pooled graphs are compared pair by pair, so larger sets are not pooled.
inline constexpr Index kMostPooledGraphs = 5000;
inline constexpr Index kMostPooledColumns = 1024;

/// For each coupling S to an atom of m nodes: √m·SᵀX, then the upper triangle of m·SᵀAS, times √2
/// off the diagonal. So a squared distance between rows sums the mean squared differences of the
/// pooled nodes' features and of the edge densities between them. A row longer than
/// kMostPooledColumns is hashed into that many, which about keeps distances.
std::vector<double> pooled_row(const Graph& graph, std::span<const Matrix> couplings);

/// Between all rows.
Matrix euclidean_distances(const Matrix& points);

}  // namespace gromlet
