#pragma once

#include <gromlet/schema.hpp>

namespace gromlet::formats {

/// Reads one column's numbers, which may have decimal commas and marks between thousands.
class Numbers {
 public:
  /// Declares the parameter `decimal`, whose value the constructor takes.
  static void declare(Schema& schema, std::string& setting);
  explicit Numbers(const std::string& setting);

  /// Show it the whole column first: 0,5 in any row settles what 1,250 means.
  void observe(std::string_view text);
  std::optional<double> parse(std::string_view text) const;
  /// Why parse() gave nothing, and what to do.
  std::string complaint(std::string_view text) const;

 private:
  char mark_ = 0;  // Unknown.
};

/// For a column of ids or classes, in which pandas or a spreadsheet wrote some numbers as 2.0.
class WholeNumbers {
 public:
  /// Show it the whole column first.
  void observe(std::string_view text);
  /// "2" for "2.0", if the column has both kinds of spelling and no true fractions.
  std::string_view plain(std::string_view text) const;

 private:
  bool has_bare_ = false;
  bool has_fraction_ = false;
};

/// Whether it is a number that is not whole.
bool is_fraction(std::string_view text);
/// Whether it is a number in some spelling.
bool looks_numeric(std::string_view text);

}  // namespace gromlet::formats
