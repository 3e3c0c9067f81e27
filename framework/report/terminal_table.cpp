#include <algorithm>

#include "report/comparison.hpp"
#include "report/markup.hpp"

namespace gromlet::report {
namespace {

using TextLines = std::vector<std::string>;

/// The title and the cells, all equally wide.
TextLines padded_column(const Column& column) {
  TextLines lines = {printable(column.title)};
  for (const Cell& cell : column.cells) {
    lines.push_back(printable(cell.text));
  }
  const Index width = length_of(std::ranges::max(lines, {}, length_of));
  for (std::string& line : lines) {
    const Index place = column.kind == Column::Kind::kLabel ? std::ssize(line) : 0;
    line.insert(place, width - length_of(line), ' ').insert(0, "  ");
  }
  return lines;
}

void append_column(TextLines& table, const TextLines& column) {
  table.resize(column.size());
  for (std::size_t row = 0; row < column.size(); ++row) {
    table[row] += column[row];
  }
}

}  // namespace

std::string terminal_tables(const Value& results, long width) {
  std::string text;
  for (const TaskResults& task : by_task(results)) {
    TextLines labels;
    std::vector<TextLines> blocks;
    for (const Column& column : compare(task)) {
      const TextLines lines = padded_column(column);
      if (column.kind == Column::Kind::kLabel) {
        append_column(labels, lines);
        continue;
      }
      if (blocks.empty() || length_of(blocks.back()[0]) + length_of(lines[0]) > width) {
        blocks.push_back(labels);
      }
      append_column(blocks.back(), lines);
    }
    text += printable(task.task) + "\n";
    for (const TextLines& block : blocks) {
      for (const std::string& line : block) {
        text += line + "\n";
      }
      text += "\n";
    }
  }
  return text;
}

}  // namespace gromlet::report
