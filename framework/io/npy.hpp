#pragma once

// NumPy's .npy format as models hold it: float64 in C order, int64, and UTF-8 in byte strings.

#include <gromlet/archive.hpp>
#include <optional>

#include "core/npy_header.hpp"

namespace gromlet {

struct NpyParts {
  std::string type;           ///< As NumPy spells it: "<f8". Empty for records.
  std::size_t item_size = 0;  ///< 0 for pickled objects.
  std::vector<Index> shape;
  bool is_fortran = false;
  std::string_view body;

  /// Whether the body has the size that the header says.
  bool is_complete() const;
};

/// Of any version and type. The bytes may stop after the header.
std::optional<NpyParts> split_any_npy(std::string_view bytes);

std::string to_npy(const Archive::Array& array);
std::string to_npy(std::span<const std::int64_t> integers);
/// Throws InputError for a text that ends in a zero byte, which NumPy takes for padding.
std::string to_npy(std::span<const std::string> texts);
/// One text, as an array without dimensions.
std::string text_to_npy(const std::string& text);

/// Puts the array into `archive`. False unless `bytes` is a whole array of one of those kinds.
bool add_npy(std::string_view bytes, const std::string& name, Archive& archive);
/// Empty unless `bytes` is a whole array of that kind.
std::optional<Archive::Array> parse_npy(std::string_view bytes);
std::optional<std::string> parse_npy_text(std::string_view bytes);

}  // namespace gromlet
