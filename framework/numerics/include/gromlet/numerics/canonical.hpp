#pragma once

#include <cstdint>
#include <gromlet/graph.hpp>

namespace gromlet {

/// Ranks the nodes by `less`, a strict weak order on node numbers. Equal nodes get equal colours.
std::vector<int> colors_by(Index nodes, const std::function<bool(int, int)>& less);

/// Colours that tell nodes apart by their mass and their row of `features`.
std::vector<int> feature_colors(const Features& features, std::span<const double> mass);

/// The nodes in an order that does not depend on their numbering: isomorphic graphs, with colours
/// and edge weights respected, become equal. Edges of weight 0 count as absent.
/// It throws Interrupted after Ctrl-C.
std::vector<int> canonical_order(const Adjacency& adjacency, std::span<const int> colors);

/// The same with the graph's details respected too: edge labels and attributes, arcs, loops and its
/// own structure. Its nodes' fields count only through `colors`.
std::vector<int> canonical_order(const Graph& graph, std::span<const int> colors);

}  // namespace gromlet
