#pragma once

// Lines of an edge list that may or may not be edges: counts, titles and comments.

#include "layout.hpp"

namespace gromlet::formats {

/// Whether a row ends in a name such as "#rain", so that lines which start with one are edges too.
bool has_hash_names(const Table& table);

/// Takes off a first row that counts the nodes and edges, as "6 5" does above 5 edges.
void take_counts(Layout& layout, bool is_certain);

/// Adds a doubt for each kind of skipped line that names the table's nodes.
void doubt_skipped_lines(const std::vector<std::pair<Location, std::string>>& titles,
                         Layout& layout);

}  // namespace gromlet::formats
