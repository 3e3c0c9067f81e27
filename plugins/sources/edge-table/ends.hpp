#pragma once

// The evidence that a table holds edges, and in which columns.

#include "layout.hpp"

namespace gromlet::formats {

/// A score for Source::claims(), from the start of a text.
int evidence_of_edges(std::string_view head);

/// For a table whose header does not name them. Throws InputError where a guess would be rash.
std::vector<std::size_t> guess_ends(Layout& layout);

/// A column such as "subject", if it comes before the ends, or a pair of nodes recurs under it.
std::optional<std::size_t> column_of_subjects(const Layout& layout);

}  // namespace gromlet::formats
