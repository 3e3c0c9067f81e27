#pragma once

// Graphs as PyTorch Geometric holds them, which is how Hugging Face's graph sets store them.

#include <gromlet/formats/records.hpp>

namespace gromlet::formats {

void add_edge_index_graph(const Tree& graph, const Tree& edge_index, Records& records);

/// Once all graphs are there: features that are whole numbers throughout become labels, and others
/// attributes.
void settle_tensors(Records& records);

}  // namespace gromlet::formats
