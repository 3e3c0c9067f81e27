#pragma once

#include "report/canvas.hpp"

namespace gromlet::report {

/// A place for each node that is drawn.
using Layout = std::vector<std::optional<Point>>;

inline constexpr Index kMostNodesDrawn = 150;

/// Lowers the stress by stochastic gradient descent, so that distances on the page follow those in
/// the graph. Of a larger graph it places the nodes that a breadth-first search meets first.
Layout lay_out(const GraphDrawing& graph);

}  // namespace gromlet::report
