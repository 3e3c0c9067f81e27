#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <gromlet/words.hpp>

namespace gromlet {
namespace {

/// Empty if `bytes` is not valid in that encoding.
std::optional<std::string> to_utf8(std::string& bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    return std::nullopt;
  }
  std::string text(3 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t from_left = bytes.size();
  std::size_t to_left = text.size();
  iconv(converter, &from, &from_left, &to, &to_left);
  iconv_close(converter);
  text.resize(text.size() - to_left);
  return from_left == 0 ? std::optional(std::move(text)) : std::nullopt;
}

/// From the byte order mark, or else from the zero byte of a first letter in ASCII; or null.
const char* utf16_order(std::string_view bytes) {
  if (bytes.size() < 2) {
    return nullptr;
  }
  if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0)) {
    return "UTF-16LE";
  }
  return bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0) ? "UTF-16BE" : nullptr;
}

}  // namespace

std::string decode_text(std::string bytes) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  bytes.erase(0, bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  const char* wide = utf16_order(bytes);
  if (wide == nullptr && std::all_of(bytes.begin(), bytes.end(), isascii)) {
    return bytes;
  }
  // Every byte is valid Latin-1, so the last one always succeeds.
  for (const char* encoding : {wide != nullptr ? wide : "UTF-8", "WINDOWS-1252", "ISO-8859-1"}) {
    if (auto text = to_utf8(bytes, encoding)) {
      return text->starts_with(kByteOrderMark) ? text->substr(kByteOrderMark.size()) : *text;
    }
  }
  return bytes;
}

}  // namespace gromlet
