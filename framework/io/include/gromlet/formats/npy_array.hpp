#pragma once

#include <gromlet/formats/files.hpp>
#include <gromlet/matrix.hpp>

namespace gromlet::formats {

/// A user's .npy file, of any real or text type.
struct NpyArray {
  std::vector<Index> shape;
  bool has_floats = false;
  /// One of these holds the items, in C order.
  std::vector<double> numbers = {};
  std::vector<std::string> texts = {};
};

/// Without the items; empty if the file is no .npy.
std::optional<NpyArray> peek_npy(const DataFile& file);
/// Throws InputError if it is damaged, or of another type.
NpyArray read_npy_array(const DataFile& file);

}  // namespace gromlet::formats
