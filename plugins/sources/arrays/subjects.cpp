#include "subjects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/table.hpp>
#include <gromlet/text.hpp>
#include <numeric>

namespace gromlet::formats {
namespace {

using RowsById = std::unordered_map<std::string_view, std::size_t>;
using RowOfGraph = std::vector<std::optional<std::size_t>>;

bool is_among(const std::string& name, std::string_view keys) {
  return std::ranges::count(words_of(keys), name_key(name)) > 0;
}

/// The row whose id is the longest run of whole words in `name`: sub-01 in "sub-01_atlas-aal".
std::optional<std::size_t> row_named_in(std::string_view name, const RowsById& rows) {
  constexpr std::size_t kLongestName = 300;
  name = name.substr(0, kLongestName);
  std::vector<std::size_t> cuts = {0};
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (std::string_view("_-./ ").find(name[at]) != std::string_view::npos) {
      cuts.push_back(at + 1);
    }
  }
  cuts.push_back(name.size() + 1);
  std::optional<std::size_t> best;
  std::size_t longest = 0;
  for (std::size_t first = 0; first < cuts.size(); ++first) {
    for (std::size_t last = first + 1; last < cuts.size(); ++last) {
      const std::string_view part = name.substr(cuts[first], cuts[last] - cuts[first] - 1);
      if (const auto found = rows.find(part); found != rows.end() && part.size() >= longest) {
        // Two ids of one length, as in "sub-01_ses-02", leave it open.
        best = part.size() > longest || best == found->second ? std::optional(found->second)
                                                              : std::nullopt;
        longest = part.size();
      }
    }
  }
  return best;
}

/// For each graph, from its own id or else its file's name.
std::vector<std::string_view> names_of_graphs(const FieldTable& graphs) {
  std::vector<std::string_view> names(graphs.size());
  for (const char* name : {kFileField, "id"}) {
    const auto field = std::ranges::find(graphs.fields(), name, &Field::name);
    for (std::size_t at = 0; field != graphs.fields().end() && at < field->rows.size(); ++at) {
      names[field->rows[at]] = field->values[at];
    }
  }
  return names;
}

RowOfGraph rows_by_name(const Table& table, std::size_t column,
                        const std::vector<std::string_view>& names) {
  RowsById rows;
  for (std::size_t row = 0; row < table.size(); ++row) {
    std::string_view id = table.cell(row, column);
    for (const std::string_view extension : words_of(".gz .csv .tsv .txt .npy .npz .mtx .xyz")) {
      id.remove_suffix(id.ends_with(extension) ? extension.size() : 0);
    }
    if (!id.empty() && !rows.emplace(id, row).second) {
      throw InputError(table.where(row), in_quotes(id) + " is listed twice; keep one row");
    }
  }
  RowOfGraph found;
  for (const std::string_view name : names) {
    found.push_back(row_named_in(name, rows));
  }
  return found;
}

void warn_of_strays(const Table& table, const RowOfGraph& rows,
                    const std::vector<std::string_view>& names, GraphSink& sink) {
  if (const auto count = std::ranges::count(rows, std::optional<std::size_t>()); count > 0) {
    const auto first = std::ranges::find(rows, std::optional<std::size_t>()) - rows.begin();
    sink.warn(fmt::format("{}: no row names {}, such as {}", table.file(), counted(count, "graph"),
                          in_quotes(names[first])));
  }
  std::vector<bool> is_used(table.size());
  for (const auto& row : rows) {
    if (row) {
      is_used[*row] = true;
    }
  }
  if (const auto count = std::ranges::count(is_used, false); count > 0) {
    sink.warn(table.where(std::find(is_used.begin(), is_used.end(), false) - is_used.begin())
                  .prefix("no graph goes with this row; such rows: " + std::to_string(count)));
  }
}

}  // namespace

bool is_subject_table(const DataFile& file) {
  return is_among(file.stem(),
                  "subjects participants phenotypes phenotypic metadata demographics graphs") &&
         (file.extension() == ".csv" || file.extension() == ".tsv" || file.extension() == ".txt");
}

void join_subjects(const DataFile& file, Records& records, GraphSink& sink) {
  const std::vector<std::string> id_names = {
      "file",        "filename", "participant_id", "subject_id", "sub_id", "subject",
      "participant", "cell_id",  "graph",          "id",         "name"};
  Table table(file.text(), file.path(), [&](const std::vector<std::string>& keys) {
    return std::ranges::find_first_of(keys, id_names, {}, {}, name_key) != keys.end();
  });
  if (table.header().empty()) {
    table.take_first_row_as_header();
  }
  const std::optional<std::size_t> id = table.find(id_names);
  const std::vector<std::string_view> names = names_of_graphs(records.graphs);
  // The graphs of one stack have no names of their own.
  const bool is_in_order =
      names.size() > 1 && std::ranges::count(names, names[0]) == std::ssize(names);
  RowOfGraph rows(names.size());
  if (!is_in_order) {
    rows = rows_by_name(table, id.value_or(0), names);
  } else if (table.size() == names.size()) {
    std::iota(rows.begin(), rows.end(), std::size_t{0});
  }
  if (std::ranges::none_of(rows, [](const auto& row) { return row.has_value(); })) {
    throw InputError(
        {file.path()},
        is_in_order
            ? fmt::format("has {}, but there are {}; give each a row, in their order",
                          counted(table.size(), "row"), counted(names.size(), "graph"))
            : fmt::format("its column {} names no graph; they have names such as {}",
                          in_quotes(table.column_name(id.value_or(0))), in_quotes(names[0])));
  }
  warn_of_strays(table, rows, names, sink);
  sink.record("subject table", file.name());

  for (std::size_t column = 0; column < table.width(); ++column) {
    const bool is_id = is_in_order ? column == id : column == id.value_or(0);
    if (is_id && !is_in_order) {
      continue;
    }
    Field field{is_id ? "id" : table.column_name(column)};
    field.hint =
        is_among(field.name, "group diagnosis dx dxgroup condition") ? Hint::kClass : Hint::kNone;
    for (std::size_t graph = 0; graph < rows.size(); ++graph) {
      const auto row = rows[graph];
      // BIDS writes n/a for no value.
      if (const std::string_view value = row ? table.cell(*row, column) : "";
          !value.empty() && value != "n/a") {
        field.rows.push_back(static_cast<int>(graph));
        field.values.emplace_back(value);
      }
    }
    records.graphs.put(std::move(field));
  }
}

}  // namespace gromlet::formats
