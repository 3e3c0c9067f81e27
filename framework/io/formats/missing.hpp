#pragma once

#include <gromlet/interfaces/source.hpp>

namespace gromlet::formats {

/// Spellings of "no value", as spreadsheets and R write them.
bool is_missing(std::string_view value);

/// The same, or NumPy's nan, for what a graph may go without.
bool is_no_number(std::string_view value);

/// Takes the class from each graph where it is a spelling of "no value", or NumPy's nan. It warns,
/// since NA could be the name of a class.
void drop_missing_classes(std::span<Graph> graphs, const std::string& file, GraphSink& sink);

}  // namespace gromlet::formats
