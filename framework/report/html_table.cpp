#include "report/html_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "report/comparison.hpp"
#include "report/markup.hpp"

namespace gromlet::report {
namespace {

const char* style_of(const Column& column) {
  switch (column.kind) {
    case Column::Kind::kLabel:
      return " class=\"label\"";
    case Column::Kind::kScore:
      return " class=\"score\"";
    case Column::Kind::kBaseline:
      return " class=\"baseline\"";
    case Column::Kind::kOther:
      break;
  }
  return "";
}

std::string cell_content(const Cell& cell) {
  constexpr Index kLongestCell = 120;
  const auto percent = [](double fraction) { return 100 * std::clamp(fraction, 0.0, 1.0); };
  std::string html = escaped(shortened(cell.text, kLongestCell));
  if (cell.best) {
    html = "<b>" + html + "</b>";
  }
  if (cell.score) {
    html += fmt::format(R"(<span class="bar"><i style="width:{:.1f}%"></i>)", percent(*cell.score));
    if (cell.chance) {
      html += fmt::format(R"(<u style="left:{:.1f}%" title="chance: {:.3f}"></u>)",
                          percent(*cell.chance), *cell.chance);
    }
    html += "</span>";
  }
  return html;
}

}  // namespace

std::string html_table(const TaskResults& task, std::size_t most_rows) {
  const std::vector<Column> columns = compare(task);
  std::string html =
      fmt::format("<div class=\"table\"><h3>{}</h3><table>\n<tr>", escaped(task.task));
  for (const Column& column : columns) {
    std::string title = column.title;
    std::ranges::replace(title, '_', ' ');
    html += fmt::format("<th{}>{}</th>", style_of(column), escaped(title));
  }
  for (std::size_t row = 0; row < std::min(most_rows, task.results.size()); ++row) {
    html += "</tr>\n<tr>";
    for (const Column& column : columns) {
      html += fmt::format("<td{}>{}</td>", style_of(column), cell_content(column.cells[row]));
    }
  }
  html += "</tr>\n</table>";
  if (task.results.size() > most_rows) {
    html += fmt::format("<p>The first {} of {} results; results.json has them all.</p>", most_rows,
                        task.results.size());
  }
  return html + "</div>\n";
}

}  // namespace gromlet::report
