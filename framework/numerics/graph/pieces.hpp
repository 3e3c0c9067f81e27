#pragma once

#include <gromlet/graph.hpp>

namespace gromlet {

/// As nauty_order(), but it takes apart the graphs on which that search is slow: those with many
/// pieces that colour refinement cannot tell apart, such as rings of two sizes on one hub.
std::vector<int> order_in_pieces(const Adjacency& adjacency, const std::vector<int>& colors);

}  // namespace gromlet
