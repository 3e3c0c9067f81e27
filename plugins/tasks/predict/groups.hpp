#pragma once

// Which graphs stay in one fold. A grouping gives each graph the position of its group's first.

#include <gromlet/context.hpp>
#include <gromlet/graph.hpp>

namespace gromlet::predict {

/// By the data's `group` field.
std::vector<int> groups_by_field(std::span<const Graph> graphs);
/// By what is left once all side chains are cut off: the rings, and the paths between them, with
/// the first label of each node and edge. Graphs without a ring are one group.
std::vector<int> groups_by_scaffold(std::span<const Graph> graphs, Context& context);
/// Graphs that either keeps together stay together.
std::vector<int> joined_groups(std::vector<int> first, std::span<const int> second);

}  // namespace gromlet::predict
