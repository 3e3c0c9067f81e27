#include <algorithm>
#include <cstring>
#include <filesystem>
#include <gromlet/error.hpp>
#include <gromlet/formats/npy_array.hpp>
#include <gromlet/text.hpp>
#include <map>

#include "io/npy.hpp"

namespace gromlet::formats {
namespace {

using Converter = double (*)(const char*);

template <class Number>
double number_at(const char* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof number);
  return static_cast<double>(number);
}

Converter converter_for(std::string_view type) {
  static const std::map<std::string_view, Converter> kConverters = {
      {"f8", number_at<double>},        {"f4", number_at<float>},
      {"i8", number_at<std::int64_t>},  {"i4", number_at<std::int32_t>},
      {"i2", number_at<std::int16_t>},  {"i1", number_at<std::int8_t>},
      {"u8", number_at<std::uint64_t>}, {"u4", number_at<std::uint32_t>},
      {"u2", number_at<std::uint16_t>}, {"u1", number_at<std::uint8_t>},
      {"b1", number_at<std::uint8_t>}};
  const auto found = kConverters.find(type);
  return found == kConverters.end() ? nullptr : found->second;
}

/// Where the item with that number in C order is stored.
std::size_t stored_position(const NpyParts& parts, std::size_t item) {
  if (!parts.is_fortran) {
    return item;
  }
  std::size_t position = 0;
  for (auto size = parts.shape.rbegin(); size != parts.shape.rend(); ++size) {
    position = position * *size + item % *size;
    item /= *size;
  }
  return position;
}

std::string text_of(std::string_view item, bool is_wide, const std::string& file) {
  std::string text(item);
  if (is_wide) {
    std::u32string letters(item.size() / sizeof(char32_t), 0);
    std::memcpy(letters.data(), item.data(), item.size());
    try {
      text = std::filesystem::path(letters).string();  // The standard library's way to UTF-8.
    } catch (const std::filesystem::filesystem_error&) {
      throw InputError({file}, "holds text that is no Unicode; is the file damaged?");
    }
  }
  return text.substr(0, text.find('\0'));
}

NpyArray outline_of(const NpyParts& parts) {
  return {parts.shape, parts.type.find('f') != std::string::npos};
}

}  // namespace

std::optional<NpyArray> peek_npy(const DataFile& file) {
  const std::string start = file.unpacked(DataFile::kHeadSize);
  const std::optional<NpyParts> parts = split_any_npy(start);
  return parts ? std::optional(outline_of(*parts)) : std::nullopt;
}

NpyArray read_npy_array(const DataFile& file) {
  const std::string bytes = file.unpacked();
  const std::optional<NpyParts> parts = split_any_npy(bytes);
  if (!parts || (parts->item_size > 0 && !parts->is_complete())) {
    throw InputError({file.path()}, "is no whole .npy file; is it cut short?");
  }
  const std::string& type = parts->type;
  const bool is_text = type.starts_with("|S") || type.starts_with("<U");
  const Converter convert = type.empty() ? nullptr : converter_for(type.substr(1));
  if (parts->item_size == 0 || (!is_text && convert == nullptr)) {
    throw InputError({file.path()}, "arrays of the type " + in_quotes(type) +
                                        " are not read; save plain arrays, with astype(float)");
  }
  NpyArray array = outline_of(*parts);
  const std::size_t count = parts->body.size() / parts->item_size;
  array.numbers.reserve(is_text ? 0 : count);
  std::string item;
  for (std::size_t index = 0; index < count; ++index) {
    item = parts->body.substr(stored_position(*parts, index) * parts->item_size, parts->item_size);
    if (type[0] == '>') {
      std::ranges::reverse(item);
    }
    if (is_text) {
      array.texts.push_back(text_of(item, type[1] == 'U', file.path()));
    } else {
      array.numbers.push_back(convert(item.data()));
    }
  }
  return array;
}

}  // namespace gromlet::formats
