#include "report/markup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/words.hpp>

namespace gromlet::report {
namespace {

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

bool is_alphanumeric(char letter) {
  return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
         (letter >= 'A' && letter <= 'Z');
}

}  // namespace

std::string printable(std::string_view text, bool keep_lines) {
  // The leading spaces keep decode_text() from seeing a byte order mark.
  std::string bytes = "  ";
  for (const char byte : text) {
    const bool is_control = static_cast<unsigned char>(byte) < ' ' || byte == '\x7F';
    bytes += is_control && !(keep_lines && byte == '\n') ? ' ' : byte;
  }
  std::string clean = decode_text(std::move(bytes)).substr(2);
  // XML has no U+FFFE or U+FFFF.
  for (const char* forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (auto at = clean.find(forbidden); at != std::string::npos; at = clean.find(forbidden, at)) {
      clean.replace(at, 3, "\uFFFD");
    }
  }
  return clean;
}

Index length_of(std::string_view utf8) { return std::ranges::count_if(utf8, starts_character); }

std::string shortened(std::string_view text, Index most) {
  std::string clean = printable(text);
  if (length_of(clean) <= most) {
    return clean;
  }
  Index characters = 0;
  const auto cut = std::ranges::find_if(
      clean, [&](char byte) { return starts_character(byte) && ++characters >= most; });
  return std::string(clean.begin(), cut) + "…";
}

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : printable(text, true)) {
    switch (letter) {
      case '&':
        safe += "&amp;";
        break;
      case '<':
        safe += "&lt;";
        break;
      case '>':
        safe += "&gt;";
        break;
      case '"':
        safe += "&quot;";
        break;
      default:
        safe += letter;
    }
  }
  return safe;
}

std::string link_to(std::string_view path) {
  std::string link;
  for (const char byte : path) {
    if (is_alphanumeric(byte) || std::string_view("/._-").find(byte) != std::string_view::npos) {
      link += byte;
    } else {
      link += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    }
  }
  return link;
}

std::string file_stem(std::string_view text) {
  constexpr std::size_t kLongestStem = 100;
  std::string stem(text.substr(0, kLongestStem));
  std::ranges::replace_if(
      stem, [](char letter) { return !is_alphanumeric(letter) && letter != '_'; }, '-');
  return stem;
}

std::string rounded(double value, int digits) {
  const double size = std::abs(value);
  if (size >= std::pow(10.0, digits) - 0.5 && size < 1e6) {
    return fmt::format("{:.0f}", value);
  }
  return fmt::format("{:.{}g}", value + 0.0, digits);  // Adding 0 turns −0 into 0.
}

}  // namespace gromlet::report
