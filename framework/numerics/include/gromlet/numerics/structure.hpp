#pragma once

#include <gromlet/graph.hpp>

namespace gromlet {

/// Path lengths, with the weights as edge lengths; infinity where there is no path.
/// Weights must not be negative.
Matrix shortest_paths(const Adjacency& adjacency);

/// exp(−time · L), where L = D − A.
Matrix heat_kernel(const Adjacency& adjacency, double time);

/// For a graph with a structure or coordinates of its own: a copy whose edges weigh those
/// distances. It has arcs and loops only if the structure needs them.
Graph with_structure_as_weights(const Graph& graph);

/// The nodes in an order that keeps close-knit ones together: next is always the one with the most
/// weight to the last few, and else the lowest.
std::vector<int> clustered_order(const Adjacency& adjacency);

/// About how many simple paths of up to `length` edges there are; more where cycles are short.
double estimated_paths(const Adjacency& adjacency, int length);

/// Throws InputError, naming the graph and edge, if a weight is negative. `user` needs them not to
/// be.
void require_nonnegative_weights(const Graph& graph, const std::string& user);

}  // namespace gromlet
