#include "layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/formats/numbers.hpp>
#include <gromlet/text.hpp>

#include "ends.hpp"
#include "odd_lines.hpp"

namespace gromlet::formats {
namespace {

using Names = std::vector<std::string>;

Names source_names() {
  return {"source", "src",      "from",       "sourceid", "sourcenode", "srcid",
          "fromid", "fromnode", "fromnodeid", "node1",    "nodea",      "id1"};
}
Names target_names() {
  return {"target", "dst",      "to",    "targetid", "targetnode", "dstid",       "toid",
          "tonode", "tonodeid", "node2", "nodeb",    "id2",        "destination", "dest"};
}
Names graph_names() { return {"graph", "graphid", "graphname", "gid", "network", "networkid"}; }
Names node_names() { return {"id", "node", "nodeid", "vertex", "vertexid", "name"}; }

Names names_for(const std::string& setting, Names usual) {
  if (setting == "auto") {
    return usual;
  }
  return setting == "none" || parse_integer(setting) ? Names() : Names{name_key(setting)};
}

bool has_any(const Names& keys, const Names& wanted) {
  return std::ranges::find_first_of(keys, wanted) != keys.end();
}

char separator_named(const std::string& name) {
  for (const auto& [known, separator] :
       {std::pair("comma", ','), std::pair("semicolon", ';'), std::pair("tab", '\t'),
        std::pair("space", ' '), std::pair("bar", '|')}) {
    if (name == known) {
      return separator;
    }
  }
  return 0;
}

std::optional<std::size_t> find_column(const Table& table, const std::string& setting,
                                       const char* parameter, const Names& usual) {
  if (setting == "auto" || setting == "none") {
    return table.find(names_for(setting, usual));
  }
  if (const auto named = table.find({setting})) {
    return named;
  }
  if (const long number = parse_integer(setting).value_or(0);
      number >= 1 && number <= static_cast<long>(table.width())) {
    return number - 1;
  }
  throw InputError({table.file()},
                   fmt::format("'{}' names the column {}, which the table does not have{}",
                               parameter, in_quotes(setting), suggestion(setting, table.header())));
}

bool is_title(const Table& table) {
  const auto is_filled = [](std::string_view cell) { return !cell.empty(); };
  return table.size() > 1 && std::ranges::count_if(table.row(0), is_filled) == 1 &&
         !looks_numeric(table.row(0).back());
}

/// pandas numbers the columns that have no names, after an empty name for its own row numbers.
bool has_numbered_columns(const Table& table) {
  return table.size() > 1 && table.cell(0, 0).empty() && table.cell(0, 1) == "0" &&
         table.cell(0, 2) == "1";
}

/// For a table whose first row has no name that we know.
bool starts_with_header(const Table& table) {
  if (has_numbered_columns(table)) {
    return true;
  }
  if (table.size() < 2 || std::ranges::any_of(table.row(0), looks_numeric) ||
      table.row(0).back().starts_with('{')) {
    return false;
  }
  bool recurs = false;
  std::vector<bool> is_numeric(table.row(0).size(), true);
  for (std::size_t row = 1; row < table.size(); ++row) {
    for (std::size_t column = 0; column < std::min(is_numeric.size(), table.row(row).size() + 1);
         ++column) {
      const std::string_view cell = table.cell(row, column);
      is_numeric[column] = is_numeric[column] && looks_numeric(cell);
      recurs = recurs || (column < 2 && (cell == table.cell(0, 0) || cell == table.cell(0, 1)));
    }
  }
  if (std::ranges::count(is_numeric, true) > 0) {
    return true;
  }
  // Edge lists with blanks have no header by custom; spreadsheets mostly have one.
  if (!recurs && table.separator() != ' ') {
    throw InputError(
        table.where(0),
        "cannot tell whether this row is a header or an edge; set 'header' to true or false");
  }
  return false;
}

Table::HeaderTest edge_header_test(const TableSettings& settings) {
  return [sources = names_for(settings.source, source_names()),
          targets = names_for(settings.target, target_names()),
          allowed = settings.header != "false"](const Names& keys) {
    return allowed && has_any(keys, sources) && has_any(keys, targets);
  };
}

Table table_with_column(const DataFile& file, const Names& names, const char* parameter) {
  Table table(file.text(), file.path(), [&](const Names& keys) { return has_any(keys, names); });
  if (table.header().empty()) {
    throw InputError(
        {file.path(), 1},
        fmt::format(
            "expected a header with one of the columns {}; rename yours, or name it with '{}'",
            join(names), parameter));
  }
  return table;
}

/// The edges may have their graphs in a numbered column, and the other tables still name theirs.
Names graph_columns(const TableSettings& settings) {
  Names names = names_for(settings.graph, {});
  std::ranges::copy(settings.graph == "none" ? Names() : graph_names(), std::back_inserter(names));
  return names;
}

}  // namespace

Layout edge_layout(std::string text, const std::string& file, const TableSettings& settings) {
  Layout layout{edge_table_of(std::move(text), file, settings)};
  Table& table = layout.table;
  std::vector<std::pair<Location, std::string>> titles;
  if (table.header().empty()) {
    constexpr std::size_t kMostTitles = 10;
    while (titles.size() < kMostTitles && is_title(table)) {
      titles.emplace_back(table.where(0), table.row(0).back());
      table.drop_first_row();
    }
    const bool names_columns =
        !names_for(settings.source, {}).empty() || !names_for(settings.graph, {}).empty();
    if (settings.header == "auto" ? names_columns || starts_with_header(table)
                                  : settings.header == "true") {
      table.take_first_row_as_header();
    } else if (settings.header != "false") {
      take_counts(layout, settings.header == "counts");
    }
  }
  layout.graph = find_column(table, settings.graph, "graph", graph_names());
  const auto source = find_column(table, settings.source, "source", source_names());
  const auto target = find_column(table, settings.target, "target", target_names());
  layout.ids = source && target ? std::vector{*source, *target} : guess_ends(layout);
  if (source.value_or(layout.ids[0]) != layout.ids[0] ||
      target.value_or(layout.ids[1]) != layout.ids[1] || layout.ids[0] == layout.ids[1]) {
    throw InputError({file}, "found only one end of the edges; set both 'source' and 'target'");
  }
  if (!layout.graph && settings.graph == "auto") {
    layout.graph = column_of_subjects(layout);
  }
  doubt_skipped_lines(titles, layout);
  return layout;
}

Layout node_layout(const DataFile& file, const TableSettings& settings) {
  const Names names = settings.node == "auto" ? node_names() : Names{name_key(settings.node)};
  Layout layout{table_with_column(file, names, "node")};
  layout.graph = layout.table.find(graph_columns(settings));
  layout.ids = {layout.table.find(names).value_or(0)};
  return layout;
}

Layout graph_layout(const DataFile& file, const TableSettings& settings) {
  Names names = graph_columns(settings);
  names.insert(names.end(), {"id", "name"});
  Layout layout{table_with_column(file, names, "graph")};
  layout.graph = layout.table.find(names);
  return layout;
}

Table edge_table_of(std::string text, const std::string& file, const TableSettings& settings) {
  const auto parse = [&](std::string whole, bool has_hash_names) {
    return Table(std::move(whole), file, edge_header_test(settings),
                 separator_named(settings.separator), has_hash_names);
  };
  Table table = parse(std::move(text), false);
  return has_hash_names(table) ? parse(table.text(), true) : std::move(table);
}

bool has_graph_column(const Table& table) { return table.find(graph_names()).has_value(); }

}  // namespace gromlet::formats
