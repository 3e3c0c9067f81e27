#pragma once

#include <gromlet/formats/files.hpp>

#include "square.hpp"

namespace gromlet::formats {

/// Whether it is the entry format.npy of what scipy.sparse.save_npz writes.
bool is_scipy_matrix(const DataFile& file, const std::vector<DataFile>& entries);
Square read_scipy_matrix(const DataFile& format, const std::vector<DataFile>& entries);

bool is_matrix_market(std::string_view text);
Square read_matrix_market(std::string_view text, const std::string& file);

}  // namespace gromlet::formats
