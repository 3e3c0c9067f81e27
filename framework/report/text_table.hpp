#pragma once

#include <string>
#include <vector>

namespace gromlet::report {

struct TextCell {
  std::string text;
  bool is_best = false;
};

/// The first row is the header, and the first column names the rows.
using TextTable = std::vector<std::vector<TextCell>>;

/// `format` is text, csv, markdown or latex. In each, the cells' text stays text.
std::string spelled_as(const TextTable& table, const std::string& format);

}  // namespace gromlet::report
