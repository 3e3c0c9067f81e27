#pragma once

// Lines, words and numbers in text, whatever the locale.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gromlet {

/// UTF-8 without a BOM, from UTF-8, UTF-16 or, failing those, Windows-1252.
std::string decode_text(std::string bytes);

/// Walks the lines of a text. They may end in LF, CRLF or CR.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}
  std::optional<std::string_view> next();
  /// Of the line that next() gave last, from 1.
  long number() const { return number_; }

 private:
  std::string_view rest_;
  long number_ = 0;
};

std::string_view trim(std::string_view text);
std::string lowercase(std::string_view text);
std::string join(std::span<const std::string> words, std::string_view separator = ", ");
/// "1 graph", "2 graphs".
std::string counted(long count, std::string_view noun);
/// In single quotes, shortened and without control characters, for a message.
std::string in_quotes(std::string_view text);

/// Empty unless all of `text` is the number. NaN and infinity are numbers here.
std::optional<double> parse_real(std::string_view text);
std::optional<long> parse_integer(std::string_view text);
/// The shortest spelling that reads back as the same number.
std::string format_real(double value);

/// Numbers by value, before other text; within text, "g2" before "g10".
bool natural_less(std::string_view left, std::string_view right);

/// "; did you mean 'alpha'?" if a known word is near, else a list of the known words.
std::string suggestion(std::string_view word, std::span<const std::string> known);

}  // namespace gromlet
