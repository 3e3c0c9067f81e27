#pragma once

#include <gromlet/formats/files.hpp>
#include <gromlet/formats/numbers.hpp>
#include <gromlet/matrix.hpp>
#include <gromlet/rows.hpp>

namespace gromlet::formats {

/// A file without a header, whose rows belong to nodes, edges or graphs by their position.
class RowFile {
 public:
  explicit RowFile(const DataFile& file, const std::string& decimal = "auto");
  RowFile(const RowFile&) = delete;
  RowFile& operator=(const RowFile&) = delete;

  /// Moves to the next row that is not blank. False at the end.
  bool next();
  bool next_or_blank() { return rows_.next(); }
  /// Like next(), for a row that must be `expected`: that many whole numbers.
  bool next_integers(std::span<long> numbers, const char* expected) {
    return rows_.next_integers(numbers) || next_spelled_integers(numbers, expected);
  }
  /// Moves to the row for one of `count` items such as "nodes". All must be equally wide.
  void require_row(Index count, const char* items);
  /// Only blank lines may be left after `count` items.
  void require_end(Index count, const char* items);
  [[noreturn]] void fail_short(Index count, const char* items) const;

  const std::vector<std::string_view>& fields() const { return rows_.fields(); }
  std::string_view text() const { return rows_.text(); }
  long integer(Index field) const;
  double real(Index field) const;

  /// Enough to reserve for rows of that many fields. Memory that stays untouched costs nothing.
  std::size_t most_rows(std::size_t fields) const { return text_.size() / (2 * fields) + 1; }
  long line() const { return rows_.line(); }
  [[noreturn]] void fail(const std::string& message) const;

 private:
  bool next_spelled_integers(std::span<long> numbers, const char* expected);

  std::string text_;
  char separator_;
  Rows rows_;
  Numbers numbers_;
  std::size_t width_ = 0;
};

}  // namespace gromlet::formats
