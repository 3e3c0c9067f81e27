#pragma once

#include <gromlet/table.hpp>
#include <gromlet/value.hpp>

#include "network.hpp"

namespace gromlet::align {

/// The rows of `listed` and of `file`, which may be empty: two node ids each.
std::vector<TableRow> known_rows(const Value& listed, const std::string& file);

/// Their numbers in the two graphs. Throws InputError for an id that its graph lacks, and for a
/// node with two partners.
std::vector<NodePair> known_pairs(std::span<const TableRow> rows, const Graph& first,
                                  const Graph& second);

}  // namespace gromlet::align
