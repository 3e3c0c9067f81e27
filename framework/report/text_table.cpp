#include "report/text_table.hpp"

#include <algorithm>
#include <gromlet/outputs.hpp>
#include <gromlet/words.hpp>
#include <map>

#include "report/markup.hpp"

namespace gromlet::report {
namespace {

/// Keeps the one file that is written to it.
struct TextOutputs final : Outputs {
  struct File final : OutputFile {
    explicit File(std::string& contents) : text(contents) {}
    void write(std::string_view bytes) override { text += bytes; }
    void write_at(Index /*offset*/, std::string_view /*bytes*/) override {
      throw std::logic_error("a table is written in order");
    }
    void commit() override {}
    std::string& text;
  };

  std::unique_ptr<OutputFile> open(const std::string& /*name*/) override {
    return std::make_unique<File>(text);
  }
  std::string text;
};

std::string as_csv(const TextTable& table) {
  TextOutputs outputs;
  std::vector<std::string> header(table[0].size());
  std::ranges::transform(table[0], header.begin(), &TextCell::text);
  CsvWriter file(outputs, "", header);
  for (const auto& row : std::span(table).subspan(1)) {
    for (const TextCell& cell : row) {
      file.text(cell.text);
    }
    file.end_row();
  }
  return outputs.text;
}

std::string as_plain_text(const TextTable& table) {
  const auto spell = [](const TextCell& cell) {
    return printable(cell.text) + (cell.is_best ? " (best)" : "");
  };
  std::vector<Index> widths(table[0].size());
  for (const auto& row : table) {
    std::ranges::transform(row, widths, widths.begin(), [&](const TextCell& cell, Index width) {
      return std::max(width, length_of(spell(cell)));
    });
  }
  std::string text;
  for (const auto& row : table) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string cell = spell(row[column]);
      line += cell + std::string(widths[column] + 2 - length_of(cell), ' ');
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::string markdown_cell(const TextCell& cell) {
  std::string text;
  for (const char letter : printable(cell.text)) {
    text += std::string_view("\\`*_[]<>|&~$!").find(letter) != std::string_view::npos ? "\\" : "";
    text += letter;
  }
  return cell.is_best ? "**" + text + "**" : text;
}

std::string latex_cell(const TextCell& cell) {
  static const std::map<std::string_view, std::string_view> kCommands = {
      {"\\", "\\textbackslash{}"},
      {"~", "\\textasciitilde{}"},
      {"^", "\\textasciicircum{}"},
      {"<", "\\textless{}"},
      {">", "\\textgreater{}"},
      {"|", "\\textbar{}"},
      {"[", "{[}"},
      {"*", "{*}"},
      {"±", "$\\pm$"},
      {"&", "\\&"},
      {"%", "\\%"},
      {"$", "\\$"},
      {"#", "\\#"},
      {"_", "\\_"},
      {"{", "\\{"},
      {"}", "\\}"}};
  const std::string plain = printable(cell.text);
  std::string text;
  for (std::string_view rest = plain; !rest.empty();) {
    const auto found = std::ranges::find_if(
        kCommands, [&](const auto& command) { return rest.starts_with(command.first); });
    text += found != kCommands.end() ? found->second : rest.substr(0, 1);
    rest.remove_prefix(found != kCommands.end() ? found->first.size() : 1);
  }
  return cell.is_best ? "\\textbf{" + text + "}" : text;
}

std::string row_of(const std::vector<TextCell>& row, std::string (*spell)(const TextCell&),
                   const char* between) {
  std::vector<std::string> cells(row.size());
  std::ranges::transform(row, cells.begin(), spell);
  return join(cells, between);
}

}  // namespace

std::string spelled_as(const TextTable& table, const std::string& format) {
  if (format == "csv" || format == "text") {
    return format == "csv" ? as_csv(table) : as_plain_text(table);
  }
  const bool is_latex = format == "latex";
  const std::size_t columns = table[0].size();
  std::string text = is_latex ? "\\begin{tabular}{" + std::string(columns, 'l') + "}\n" : "";
  for (const auto& row : table) {
    text += is_latex ? row_of(row, latex_cell, " & ") + " \\\\\n"
                     : "| " + row_of(row, markdown_cell, " | ") + " |\n";
    if (&row == &table.front()) {
      text += is_latex ? "\\hline\n"
                       : "|" + join(std::vector<std::string>(columns, "---"), "|") + "|\n";
    }
  }
  return text + (is_latex ? "\\end{tabular}\n" : "");
}

}  // namespace gromlet::report
