#pragma once

#include <deque>
#include <gromlet/error.hpp>
#include <span>
#include <string_view>
#include <vector>

namespace gromlet {

/// Walks the rows of delimited text. Fields may be quoted, and lose the blanks around them.
///
/// The separator ' ' means any run of blanks. There, "# ..." ends a row and "{...}" is one field,
/// as in networkx's edge lists.
class Rows {
 public:
  Rows(std::string_view text, char separator, std::string file)
      : rest_(text), separator_(separator), file_(std::move(file)) {}

  /// Moves to the next row, which may be blank. False at the end.
  bool next();
  /// The quick way over rows of plain digits. If the next row is anything but that many whole
  /// numbers, it is left for next().
  bool next_integers(std::span<long> numbers);

  /// Without the empty ones at the end. They live as long as the text and this object.
  const std::vector<std::string_view>& fields() const { return fields_; }
  /// The row as it is written.
  std::string_view text() const { return row_; }
  std::string_view rest() const { return rest_; }
  Location where() const { return {file_, line_}; }
  long line() const { return line_; }
  /// From now on only "# ..." is a comment, and "#tag" is a field.
  void allow_hash_names() { has_hash_names_ = true; }
  /// Passes over the next line if it starts with one of `marks`, whatever quotes it holds.
  bool skip_line_starting(std::string_view marks);

 private:
  bool separates(char letter) const;
  bool at_row_end() const;
  void skip_padding();
  void skip_line_end();
  void add_field(std::string_view field);
  bool take_quoted();
  void take_plain();

  std::string_view rest_;
  char separator_;
  std::string file_;
  long line_ = 0;
  long next_line_ = 1;
  std::string_view row_;
  std::vector<std::string_view> fields_;
  std::deque<std::string> unescaped_;
  bool has_hash_names_ = false;
};

/// What blanks part in one line. A word in double quotes may hold blanks, and keeps its quotes.
std::vector<std::string_view> words_of(std::string_view line);

/// A tab, ';', ',', '|' or ' ', from the first rows. ',' if they have one field each.
char guess_separator(std::string_view text);

}  // namespace gromlet
