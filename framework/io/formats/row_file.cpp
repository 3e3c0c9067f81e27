#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/formats/row_file.hpp>
#include <gromlet/text.hpp>

namespace gromlet::formats {
namespace {

/// Blanks part numbers, but not words: a label may hold them.
char separator_of_rows(std::string_view text, const std::string& path) {
  const char separator = guess_separator(text);
  if (separator != ' ') {
    return separator;
  }
  Rows rows(text, ' ', path);
  while (rows.next() && rows.fields().empty()) {
  }
  return std::ranges::all_of(rows.fields(), looks_numeric) ? ' ' : ',';
}

}  // namespace

RowFile::RowFile(const DataFile& file, const std::string& decimal)
    : text_(file.text()),
      separator_(separator_of_rows(text_, file.path())),
      rows_(text_, separator_, file.path()),
      numbers_(decimal) {
  if (text_.find(separator_ == ',' ? '"' : ',') != std::string::npos) {
    for (Rows rows(text_, separator_, file.path()); rows.next();) {
      std::ranges::for_each(rows.fields(), [&](auto field) { numbers_.observe(field); });
    }
  }
}

bool RowFile::next() {
  while (rows_.next()) {
    if (!fields().empty()) {
      return true;
    }
  }
  return false;
}

bool RowFile::next_spelled_integers(std::span<long> numbers, const char* expected) {
  if (!next()) {
    return false;
  }
  if (fields().size() != numbers.size()) {
    fail(fmt::format("expected {}, found {}", expected, in_quotes(text())));
  }
  for (Index field = 0; field < std::ssize(numbers); ++field) {
    numbers[field] = integer(field);
  }
  return true;
}

void RowFile::fail_short(Index count, const char* items) const {
  fail(
      fmt::format("the file ends here, but there are {} {} and each needs a line; is it cut short?",
                  count, items));
}

void RowFile::require_row(Index count, const char* items) {
  if (!next()) {
    fail_short(count, items);
  }
  width_ = width_ == 0 ? fields().size() : width_;
  if (fields().size() != width_) {
    fail(fmt::format("the line has {} values, but the first has {}", fields().size(), width_));
  }
}

void RowFile::require_end(Index count, const char* items) {
  if (next()) {
    fail(fmt::format("the file goes on, but there are only {} {}; are the files from one data set?",
                     count, items));
  }
}

long RowFile::integer(Index field) const {
  if (const auto number = parse_integer(fields()[field])) {
    return *number;
  }
  // NumPy saves whole numbers as 1.0e+00 unless it is told otherwise.
  const auto number = numbers_.parse(fields()[field]);
  if (!number || *number != std::floor(*number) || std::abs(*number) > 0x1p53) {
    fail("expected a whole number, found " + in_quotes(fields()[field]));
  }
  return static_cast<long>(*number);
}

double RowFile::real(Index field) const {
  const auto number = numbers_.parse(fields()[field]);
  if (!number) {
    fail(numbers_.complaint(fields()[field]));
  }
  return *number;
}

void RowFile::fail(const std::string& message) const { throw InputError(rows_.where(), message); }

}  // namespace gromlet::formats
