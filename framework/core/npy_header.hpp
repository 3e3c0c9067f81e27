#pragma once

// The start of a file in NumPy's .npy format, version 1.0.

#include <gromlet/matrix.hpp>
#include <string>
#include <string_view>

namespace gromlet {

inline constexpr std::string_view kNpyMagic("\x93NUMPY\x01\x00", 8);
/// The magic, then two bytes with the length of the header's text.
inline constexpr std::size_t kNpyPreamble = kNpyMagic.size() + 2;

/// Always of the same length, so that it can be rewritten once the rows are counted.
std::string npy_header(const std::vector<Index>& shape, const std::string& type = "<f8");
std::string_view bytes_of(std::span<const double> values);

}  // namespace gromlet
