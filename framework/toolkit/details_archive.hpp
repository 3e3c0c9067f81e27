#pragma once

// The part of save_graphs() and load_graphs() that stores Graph::details, but for the responses.

#include <gromlet/archive.hpp>
#include <gromlet/graph.hpp>

namespace gromlet {

Archive save_graph_details(std::span<const Graph> graphs);
/// The graphs must have their adjacencies.
void load_graph_details(const Archive& saved, std::span<Graph> graphs);

}  // namespace gromlet
