#pragma once

#include <gromlet/context.hpp>
#include <gromlet/graph.hpp>

namespace gromlet {

/// For each graph, the first graph that is the same but for the numbering of its nodes. Weights,
/// masses, labels and attributes count; classes and ids do not.
std::vector<int> first_isomorphic_copies(std::span<const Graph> graphs, Context& context);
/// The same where these `parts` count too.
std::vector<int> first_isomorphic_copies(std::span<const Graph> graphs, GraphParts parts,
                                         Context& context);

}  // namespace gromlet
