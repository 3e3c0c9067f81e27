#include "point_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/formats/numbers.hpp>
#include <gromlet/table.hpp>
#include <gromlet/text.hpp>

namespace gromlet::formats {
namespace {

using Names = std::vector<std::string>;
using Columns = std::vector<std::size_t>;

/// The columns x, y and perhaps z; also as pos_x, x_um or "X (µm)". Empty if there are none.
Columns axes_among(const Names& keys) {
  const auto find = [&](const std::string& key) -> std::size_t {
    return std::ranges::find(keys, key) - keys.begin();
  };
  Names starts = keys;
  std::ranges::stable_sort(starts, {}, &std::string::size);
  for (const std::string& key : starts) {
    for (const std::size_t at : {key.find('x'), key.rfind('x')}) {
      Columns axes;
      for (const char* axis : {"x", "y", "z"}) {
        const std::size_t column =
            at == std::string::npos ? keys.size() : find(std::string(key).replace(at, 1, axis));
        if (column == keys.size()) {
          break;
        }
        axes.push_back(column);
      }
      if (axes.size() > 1) {
        return axes;
      }
    }
  }
  return {};
}

Names keys_of(const Table& table) {
  Names keys;
  std::ranges::transform(table.header(), std::back_inserter(keys), name_key);
  return keys;
}

/// A first row of words over a row with numbers is a header, whatever it says.
Table table_of_points(std::string text, const std::string& file) {
  Table table(std::move(text), file, [](const Names& keys) { return !axes_among(keys).empty(); });
  if (table.header().empty() && table.size() > 1 &&
      (std::ranges::none_of(table.row(0), looks_numeric) ||
       (table.cell(0, 0).empty() && table.cell(0, 1) == "0"))) {
    table.take_first_row_as_header();
  }
  return table;
}

std::size_t column_named(const Table& table, const std::string& name, const char* setting) {
  if (const auto named = table.find({name})) {
    return *named;
  }
  const long number = parse_integer(name).value_or(0);
  if (number < 1 || number > static_cast<long>(table.width())) {
    throw InputError({table.file()},
                     fmt::format("'{}' names the column {}, which the table does not have{}",
                                 setting, in_quotes(name), suggestion(name, table.header())));
  }
  return number - 1;
}

/// In the order of their first rows. Without a column, all rows are one.
std::vector<Columns> rows_by_value(const Table& table, std::optional<std::size_t> column) {
  std::vector<Columns> groups;
  std::unordered_map<std::string_view, std::size_t> positions;
  for (std::size_t row = 0; row < table.size(); ++row) {
    const std::string_view value = column ? table.cell(row, *column) : "";
    if (column && value.empty()) {
      throw InputError(table.where(row), "the row names no graph; fill in every row");
    }
    const auto [position, is_new] = positions.try_emplace(value, groups.size());
    (is_new ? groups.emplace_back() : groups[position->second]).push_back(row);
  }
  return groups;
}

std::optional<std::size_t> graph_column(const Table& table, const std::string& setting) {
  if (setting != "auto") {
    return setting == "none" ? std::nullopt : std::optional(column_named(table, setting, "graph"));
  }
  // Where each row has its own cell_id, the cells are the points.
  for (const std::string_view name :
       words_of("graph cloud shape object cell neuron molecule subject sample frame")) {
    const auto column = table.find({std::string(name), std::string(name) + "id"});
    if (column && rows_by_value(table, column).size() < table.size()) {
      return column;
    }
  }
  return std::nullopt;
}

Columns axis_columns(const Table& table, const Names& setting, std::optional<std::size_t> graph) {
  Columns axes;
  if (setting != Names{"auto"}) {
    for (const std::string& name : setting) {
      axes.push_back(column_named(table, name, "coordinates"));
    }
  } else if (axes = axes_among(keys_of(table)); axes.empty()) {
    for (std::size_t column = 0; column < table.width() && table.size() > 0; ++column) {
      const bool is_index =
          !table.header().empty() &&
          (table.header()[0].empty() ? column == 0 : table.find({"id"}) == column);
      if (column != graph && !is_index && looks_numeric(table.cell(0, column))) {
        axes.push_back(column);
      }
    }
  }
  if (axes.empty()) {
    throw InputError({table.file()}, "found no coordinates; name their columns with 'coordinates'");
  }
  return axes;
}

void add_point(std::span<const double> place, long line, Records& records) {
  if (!std::ranges::all_of(place,
                           [](double value) { return std::abs(value) <= Graph::kLargestValue; })) {
    records.fail(line, "a coordinate is not finite; replace it with a number");
  }
  records.add_numbered_nodes(1, 0, line);
  records.shapes.back().coordinates.append_row(place);
}

/// Extended XYZ has key=value pairs there. Anything else is a title.
void set_comment_fields(std::string_view comment, FieldTable& graphs) {
  bool has_pairs = false;
  for (const std::string_view word : words_of(comment)) {
    const std::size_t equals = word.find('=');
    if (equals != std::string_view::npos && equals > 0 &&
        word.find('"') == std::string_view::npos && !word.starts_with("Properties=")) {
      graphs.set(word.substr(0, equals), word.substr(equals + 1));
    }
    has_pairs = has_pairs || equals != std::string_view::npos;
  }
  graphs.set("title", has_pairs ? "" : trim(comment));
}

}  // namespace

int evidence_of_points(std::string_view head) {
  if (is_xyz(head)) {
    return RecordSource::kByKeywords;
  }
  try {
    const Table table = table_of_points(Table::whole_rows(head), "");
    if (const Columns axes = axes_among(keys_of(table)); !axes.empty()) {
      // One wrong cell must not turn points into edges.
      std::size_t words = 0;
      for (std::size_t row = 0; row < table.size(); ++row) {
        words += looks_numeric(table.cell(row, axes[0])) ? 0 : 1;
      }
      return 2 * words <= table.size() ? RecordSource::kByColumns : 0;
    }
    bool has_fractions = false;
    for (std::size_t row = 0; row < table.size(); ++row) {
      if (table.row(row).size() != table.width() ||
          !std::ranges::all_of(table.row(row), looks_numeric)) {
        return 0;
      }
      has_fractions =
          has_fractions || is_fraction(table.cell(row, 0)) || is_fraction(table.cell(row, 1));
    }
    return has_fractions && table.header().empty() && (table.width() == 2 || table.width() == 3)
               ? Source::kPlausible
               : 0;
  } catch (const InputError&) {
    return 0;
  }
}

void read_point_table(std::string text, const std::string& file, const PointColumns& columns,
                      const std::string& decimal, Records& records, GraphSink& sink,
                      const OnCloud& done) {
  const Table table = table_of_points(std::move(text), file);
  const std::optional<std::size_t> graph = graph_column(table, columns.graph);
  const Columns axes = axis_columns(table, columns.coordinates, graph);
  Numbers numbers(decimal);
  Names axis_names;
  for (const std::size_t axis : axes) {
    axis_names.push_back(table.column_name(axis));
    for (std::size_t row = 0; row < table.size(); ++row) {
      numbers.observe(table.cell(row, axis));
    }
  }
  sink.record("coordinates", join(axis_names));

  // A column with one value in each cloud describes the clouds, unless it is the points' label.
  const std::vector<Columns> clouds = rows_by_value(table, graph);
  Columns of_graphs;
  Columns of_nodes;
  for (std::size_t column = 0; column < table.width(); ++column) {
    const bool is_shared = graph && std::ranges::all_of(clouds, [&](const Columns& rows) {
                             return std::ranges::all_of(rows, [&](auto row) {
                               return table.cell(row, column) == table.cell(rows[0], column);
                             });
                           });
    if (column != graph && std::ranges::count(axes, column) == 0) {
      (is_shared && table.find({"element"}) != column ? of_graphs : of_nodes).push_back(column);
    }
  }
  if (graph) {
    sink.record("graph column", table.column_name(*graph));
  }
  std::vector<double> place(axes.size());
  for (const Columns& rows : clouds) {
    records.add_graph(table.line(rows[0]));
    records.graphs.set("id", graph ? table.cell(rows[0], *graph) : "");
    for (const std::size_t column : of_graphs) {
      records.graphs.set(table.column_name(column), table.cell(rows[0], column));
    }
    for (const std::size_t row : rows) {
      std::ranges::transform(axes, place.begin(), [&](std::size_t axis) {
        const auto value = numbers.parse(table.cell(row, axis));
        if (!value) {
          records.fail(table.line(row), "column " + in_quotes(table.column_name(axis)) + ": " +
                                            numbers.complaint(table.cell(row, axis)));
        }
        return *value;
      });
      add_point(place, table.line(row), records);
      for (const std::size_t column : of_nodes) {
        records.nodes.set(table.column_name(column), table.cell(row, column));
      }
    }
    done();
  }
}

bool is_xyz(std::string_view text) {
  Lines lines(trim(text));
  const bool has_count = parse_integer(trim(lines.next().value_or(""))) > 0;
  lines.next();
  const std::vector<std::string_view> atom = words_of(lines.next().value_or(""));
  return has_count && atom.size() > 3 &&
         std::ranges::all_of(std::span(atom).subspan(1, 3), looks_numeric) &&
         (!looks_numeric(atom[0]) || atom[1].find('.') != std::string_view::npos);
}

void read_xyz(std::string_view text, Records& records, const OnCloud& done) {
  Lines lines(text);
  while (const auto line = lines.next()) {
    if (trim(*line).empty()) {
      continue;
    }
    const long atoms = parse_integer(trim(*line)).value_or(-1);
    if (atoms < 0) {
      records.fail(lines.number(),
                   "expected a frame's number of atoms; does the count before it fit?");
    }
    records.add_graph(lines.number());
    set_comment_fields(lines.next().value_or(""), records.graphs);
    for (long atom = 0; atom < atoms; ++atom) {
      const std::vector<std::string_view> words = words_of(lines.next().value_or(""));
      std::vector<double> place;
      for (std::size_t at = 1; at < std::min<std::size_t>(words.size(), 4); ++at) {
        if (const auto value = parse_real(words[at])) {
          place.push_back(*value);
        }
      }
      if (place.size() != 3) {
        records.fail(lines.number(),
                     fmt::format("expected atom {} of {}: an element and three coordinates",
                                 atom + 1, atoms));
      }
      add_point(place, lines.number(), records);
      records.nodes.set("element", words[0], Hint::kLabel);
      for (std::size_t at = 4; at < words.size(); ++at) {
        records.nodes.set(std::to_string(at + 1), words[at], Hint::kOnRequest);
      }
    }
    done();
  }
}

}  // namespace gromlet::formats
