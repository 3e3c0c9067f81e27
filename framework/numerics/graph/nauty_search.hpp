#pragma once

// nauty (McKay and Piperno, 2014), on graphs without weights.

#include <gromlet/graph.hpp>

namespace gromlet {

/// The nodes, sorted by `less`, a strict weak order on node numbers.
std::vector<int> sorted_nodes(Index nodes, const std::function<bool(int, int)>& less);

/// Colour refinement: nodes of one new colour have equally many neighbours of every colour. The
/// new colours count from 0, and do not depend on the numbering of the nodes.
std::vector<int> refined_colors(const Adjacency& adjacency, std::span<const int> colors);

/// As canonical_order(). It throws Interrupted after Ctrl-C.
std::vector<int> nauty_order(const Adjacency& adjacency, std::vector<int> colors);

}  // namespace gromlet
