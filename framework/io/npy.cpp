#include "io/npy.hpp"

#include <algorithm>
#include <gromlet/text.hpp>

namespace gromlet {
namespace {

/// The text from the end of `start` to the next `end`; empty if either is missing.
std::optional<std::string_view> text_between(std::string_view text, std::string_view start,
                                             char end) {
  const std::size_t first = text.find(start);
  const std::size_t last = first == text.npos ? text.npos : text.find(end, first + start.size());
  if (last == text.npos) {
    return std::nullopt;
  }
  return text.substr(first + start.size(), last - first - start.size());
}

/// Empty unless it is in C order, and its body has the size that its header says.
std::optional<NpyParts> split_npy(std::string_view bytes) {
  std::optional<NpyParts> parts = split_any_npy(bytes);
  return parts && !parts->is_fortran && parts->is_complete() ? parts : std::nullopt;
}

template <class Number>
std::vector<Number> numbers_in(std::string_view body) {
  std::vector<Number> numbers(body.size() / sizeof(Number));
  std::ranges::copy(body, reinterpret_cast<char*>(numbers.data()));
  return numbers;
}

}  // namespace

std::optional<NpyParts> split_any_npy(std::string_view bytes) {
  constexpr std::size_t kVersionAt = 6;
  if (bytes.size() < kNpyPreamble + 2 || !bytes.starts_with(kNpyMagic.substr(0, kVersionAt))) {
    return std::nullopt;
  }
  // From version 2 on, the header's length has four bytes instead of two.
  const std::size_t start = kNpyPreamble + (bytes[kVersionAt] > 1 ? 2 : 0);
  std::size_t length = 0;
  for (std::size_t at = start; at-- > kNpyMagic.size();) {
    length = 256 * length + static_cast<unsigned char>(bytes[at]);
  }
  const std::string_view header = bytes.substr(start, length);
  const auto listed_sizes = text_between(header, "'shape': (", ')');
  if (header.size() < length || !listed_sizes) {
    return std::nullopt;
  }
  NpyParts parts;
  parts.type = text_between(header, "'descr': '", '\'').value_or("");
  parts.is_fortran = header.find("False") == header.npos;
  parts.body = bytes.substr(start + length);
  if (parts.type.size() > 2) {
    const long size = std::clamp(parse_integer(parts.type.substr(2)).value_or(0), 0L, 1L << 40U);
    parts.item_size = size * (parts.type[1] == 'U' ? sizeof(char32_t) : 1);
  }
  std::string_view sizes = *listed_sizes;
  while (!trim(sizes).empty()) {
    const std::size_t comma = std::min(sizes.find(','), sizes.size());
    const auto size = parse_integer(trim(sizes.substr(0, comma)));
    if (!size || *size < 0) {
      return std::nullopt;
    }
    parts.shape.push_back(*size);
    sizes.remove_prefix(std::min(comma + 1, sizes.size()));
  }
  return parts;
}

bool NpyParts::is_complete() const {
  std::size_t expected = item_size;
  for (const Index size : shape) {
    if (__builtin_mul_overflow(expected, size, &expected)) {
      return false;
    }
  }
  return item_size > 0 && expected == body.size();
}

std::string to_npy(const Archive::Array& array) {
  return npy_header(array.shape).append(bytes_of(array.values));
}

std::string to_npy(std::span<const std::int64_t> integers) {
  return npy_header({std::ssize(integers)}, "<i8")
      .append(reinterpret_cast<const char*>(integers.data()), integers.size_bytes());
}

std::string to_npy(std::span<const std::string> texts) {
  std::size_t width = 1;
  for (const std::string& text : texts) {
    if (text.ends_with('\0')) {
      throw InputError("a model cannot hold " + in_quotes(text) + ", which ends in a zero byte");
    }
    width = std::max(width, text.size());
  }
  std::string bytes = npy_header({std::ssize(texts)}, "|S" + std::to_string(width));
  for (const std::string& text : texts) {
    bytes.append(text).append(width - text.size(), '\0');
  }
  return bytes;
}

std::string text_to_npy(const std::string& text) {
  return npy_header({}, "|S" + std::to_string(text.size())) + text;
}

bool add_npy(std::string_view bytes, const std::string& name, Archive& archive) {
  const auto parts = split_npy(bytes);
  if (!parts) {
    return false;
  }
  if (parts->type == "<f8") {
    archive.arrays[name] = {parts->shape, numbers_in<double>(parts->body)};
  } else if (parts->type == "<i8" && parts->shape.size() == 1) {
    archive.put_integers(name, numbers_in<std::int64_t>(parts->body));
  } else if (parts->type.starts_with("|S") && parts->shape.size() == 1) {
    std::vector<std::string>& texts = archive.text_arrays[name];
    for (std::size_t start = 0; start < parts->body.size(); start += parts->item_size) {
      const std::string_view padded = parts->body.substr(start, parts->item_size);
      texts.emplace_back(padded.substr(0, padded.find_last_not_of('\0') + 1));
    }
  } else {
    return false;
  }
  return true;
}

std::optional<Archive::Array> parse_npy(std::string_view bytes) {
  Archive archive;
  add_npy(bytes, "", archive);
  return archive.arrays.empty() ? std::nullopt : std::optional(std::move(archive.arrays[""]));
}

std::optional<std::string> parse_npy_text(std::string_view bytes) {
  const auto parts = split_npy(bytes);
  return parts && parts->type.starts_with("|S") ? std::optional(std::string(parts->body))
                                                : std::nullopt;
}

}  // namespace gromlet
