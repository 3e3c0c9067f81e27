#pragma once

#include <gromlet/formats/record_source.hpp>

#include "square.hpp"

namespace gromlet::formats {

/// A score for Source::claims().
int evidence_of_matrix(const DataFile& file, std::string_view head);

/// One matrix with or without names; or CAJAL's rows of an id and an upper triangle.
void read_text_matrices(std::string text, const std::string& file, const std::string& decimal,
                        const std::function<void(Square)>& take);

}  // namespace gromlet::formats
