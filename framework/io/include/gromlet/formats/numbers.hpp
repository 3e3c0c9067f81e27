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

/// Whether it is a number in some spelling.
bool looks_numeric(std::string_view text);

}  // namespace gromlet::formats
