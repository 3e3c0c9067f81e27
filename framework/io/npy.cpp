#include "io/npy.hpp"

#include <algorithm>
#include <gromlet/text.hpp>

namespace gromlet {
namespace {

struct NpyParts {
  std::string_view header;
  std::string_view body;
};

std::optional<NpyParts> split_npy(std::string_view bytes) {
  if (bytes.size() < kNpyPreamble || !bytes.starts_with(kNpyMagic)) {
    return std::nullopt;
  }
  const std::size_t length = static_cast<unsigned char>(bytes[kNpyMagic.size()]) +
                             256U * static_cast<unsigned char>(bytes[kNpyMagic.size() + 1]);
  if (bytes.size() < kNpyPreamble + length) {
    return std::nullopt;
  }
  return NpyParts{bytes.substr(kNpyPreamble, length), bytes.substr(kNpyPreamble + length)};
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace

std::string to_npy(const Archive::Array& array) {
  return npy_header(array.shape).append(bytes_of(array.values));
}

std::string text_to_npy(const std::string& text) {
  return npy_header({}, "|S" + std::to_string(text.size())) + text;
}

std::optional<Archive::Array> parse_npy(std::string_view bytes) {
  const auto parts = split_npy(bytes);
  if (!parts || !contains(parts->header, "'<f8'") || !contains(parts->header, "False") ||
      !contains(parts->header, "(")) {
    return std::nullopt;
  }
  std::string_view sizes = parts->header.substr(parts->header.find('(') + 1);
  sizes = sizes.substr(0, sizes.find(')'));
  Archive::Array array;
  std::size_t length = sizeof(double);
  while (!trim(sizes).empty()) {
    const std::size_t comma = std::min(sizes.find(','), sizes.size());
    const auto size = parse_integer(trim(sizes.substr(0, comma)));
    if (!size || *size < 0 || __builtin_mul_overflow(length, *size, &length)) {
      return std::nullopt;
    }
    array.shape.push_back(*size);
    sizes.remove_prefix(std::min(comma + 1, sizes.size()));
  }
  if (length != parts->body.size()) {
    return std::nullopt;
  }
  array.values.resize(length / sizeof(double));
  std::ranges::copy(parts->body, reinterpret_cast<char*>(array.values.data()));
  return array;
}

std::optional<std::string> parse_npy_text(std::string_view bytes) {
  const auto parts = split_npy(bytes);
  if (!parts || !contains(parts->header, "'|S")) {
    return std::nullopt;
  }
  return std::string(parts->body);
}

}  // namespace gromlet
