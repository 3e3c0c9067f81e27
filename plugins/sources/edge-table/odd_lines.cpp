#include "odd_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/formats/records.hpp>
#include <gromlet/text.hpp>
#include <unordered_set>

namespace gromlet::formats {
namespace {

bool is_hash_name(std::string_view word) {
  return word.size() > 1 && word[0] == '#' && word[1] != '#' && word[1] != ' ';
}

std::vector<std::string> fields_in(std::string_view line, char separator) {
  Rows rows(line, separator, "");
  rows.allow_hash_names();
  if (line.find('"') != std::string_view::npos || !rows.next()) {
    return {};
  }
  return {rows.fields().begin(), rows.fields().end()};
}

/// The highest node below the first row; empty unless all are numbers from 0.
std::optional<long> highest_node(const Table& table) {
  long highest = 0;
  for (std::size_t row = 1; row < table.size(); ++row) {
    for (const std::size_t end : {0, 1}) {
      const long node = parse_integer(table.cell(row, end)).value_or(-1);
      if (node < 0) {
        return std::nullopt;
      }
      highest = std::max(highest, node);
    }
  }
  return highest;
}

}  // namespace

bool has_hash_names(const Table& table) {
  if (table.text().find('#') == std::string::npos) {
    return false;
  }
  Lines lines(table.text());
  while (const auto line = lines.next()) {
    if (line->find('#') != std::string_view::npos && !trim(*line).starts_with('#')) {
      const std::vector<std::string> fields = fields_in(*line, table.separator());
      if (fields.size() > 1 && is_hash_name(fields[1])) {
        return true;
      }
    }
  }
  return false;
}

void take_counts(Layout& layout, bool is_certain) {
  Table& table = layout.table;
  if (table.size() == 0) {
    return;
  }
  // Matrix Market's line has the nodes twice.
  const Table::Cells first = table.row(0);
  const long nodes = parse_integer(first.front()).value_or(0);
  const long edges = static_cast<long>(table.size()) - 1;
  const bool fits = (first.size() == 2 || (first.size() == 3 && first[0] == first[1])) &&
                    parse_integer(first.back()) == edges && nodes > 0 &&
                    nodes <= kMostNodesPerGraph;
  const std::optional<long> highest = fits ? highest_node(table) : std::nullopt;
  if (!highest || *highest > nodes) {
    if (is_certain) {
      throw InputError(table.where(0),
                       fmt::format("expected the counts of the numbered nodes, and of "
                                   "the {} that follow",
                                   counted(edges, "edge")));
    }
    return;
  }
  if (!is_certain && edges < 3) {
    return;
  }
  const std::string readings = fmt::format(
      "'header: counts' takes it to count {} and {}, and 'header: false' takes it for an edge",
      counted(nodes, "node"), counted(edges, "edge"));
  if (!is_certain && first.size() == table.row(1).size()) {
    if (nodes > *highest + 1 || nodes == *highest) {
      throw InputError(table.where(0), "this line has two readings: " + readings);
    }
    layout.doubts.push_back(table.where(0).prefix("read as counts; to settle it, " + readings));
  }
  layout.counted_nodes = nodes;
  table.drop_first_row();
}

void doubt_skipped_lines(const std::vector<std::pair<Location, std::string>>& titles,
                         Layout& layout) {
  const Table& table = layout.table;
  if (table.size() == 0 ||
      (titles.empty() && table.text().find_first_of("#%") == std::string::npos)) {
    return;
  }
  std::unordered_set<std::string_view> nodes;
  std::unordered_set<long> data_lines;
  for (std::size_t row = 0; row < table.size(); ++row) {
    nodes.insert({table.cell(row, layout.ids[0]), table.cell(row, layout.ids[1])});
    data_lines.insert(table.line(row));
  }
  for (const auto& [where, title] : titles) {
    if (nodes.contains(title)) {
      layout.doubts.push_back(
          where.prefix(in_quotes(title) + " is skipped as a title, but is also a node"));
    }
  }
  Lines lines(table.text());
  while (const auto line = lines.next()) {
    // Headers such as "% 78 34" count things.
    const bool is_comment =
        trim(*line).starts_with('#') || (line->starts_with('%') && !line->starts_with("% "));
    if (!is_comment || data_lines.contains(lines.number())) {
      continue;
    }
    const std::string_view words = trim(*line).substr(1);
    const std::vector<std::string> fields = fields_in(words, table.separator());
    if (fields.size() != table.row(0).size() || std::ranges::max(layout.ids) >= fields.size()) {
      continue;
    }
    const auto known =
        std::ranges::count_if(layout.ids, [&](auto end) { return nodes.contains(fields[end]); });
    const auto numbered = std::ranges::count_if(
        layout.ids, [&](auto end) { return parse_integer(fields[end]).has_value(); });
    if (known == 2 || (known == 1 && (numbered == 2 || !words.starts_with(' ')))) {
      layout.doubts.push_back(Location{table.file(), lines.number()}.prefix(
          in_quotes(*line) +
          " is skipped as a comment, but looks like an edge; if it is one, put "
          "quotes around its first name, or remove the mark"));
      return;
    }
  }
}

}  // namespace gromlet::formats
