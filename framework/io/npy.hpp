#pragma once

// NumPy's .npy format, version 1.0: float64 in C order, and byte strings.

#include <gromlet/archive.hpp>
#include <optional>

#include "core/npy_header.hpp"

namespace gromlet {

std::string to_npy(const Archive::Array& array);
std::string text_to_npy(const std::string& text);
/// Empty unless `bytes` is a whole array of that kind.
std::optional<Archive::Array> parse_npy(std::string_view bytes);
std::optional<std::string> parse_npy_text(std::string_view bytes);

}  // namespace gromlet
