#pragma once

#include <gromlet/formats/files.hpp>

namespace gromlet::formats {

/// Visits a file of lines, which may be gzipped, in pieces of bounded size, until `visit` says
/// false. Each piece is a file of its own: the `header_lines` of the first, and then its lines at
/// their own numbers. False, without a visit, for a file that is small or cannot be cut.
bool for_each_piece(const DataFile& file, const std::function<long(const DataFile&)>& header_lines,
                    const std::function<bool(const DataFile&)>& visit);

}  // namespace gromlet::formats
