#include "ends.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <gromlet/formats/numbers.hpp>
#include <gromlet/formats/record_source.hpp>
#include <gromlet/text.hpp>
#include <unordered_set>

namespace gromlet::formats {
namespace {

using Ends = std::vector<std::size_t>;

/// The ends of edges draw on one set of nodes, so they have values in common.
struct Overlap {
  Overlap(const Table& table, const Ends& ends) {
    std::unordered_set<std::string_view> firsts;
    std::unordered_set<std::string_view> seconds;
    const std::size_t last_row = std::min(table.size(), kMostRows);
    for (std::size_t row = 0; row < last_row; ++row) {
      firsts.insert(table.cell(row, ends[0]));
      seconds.insert(table.cell(row, ends[1]));
      has_fractions = has_fractions || is_fraction(table.cell(row, ends[0])) ||
                      is_fraction(table.cell(row, ends[1]));
    }
    const std::size_t shared =
        std::ranges::count_if(firsts, [&](auto value) { return seconds.contains(value); });
    is_any = shared > 0;
    is_large = is_any && 2 * shared >= std::min(firsts.size(), seconds.size());
    first_is_key = last_row > 2 && firsts.size() == last_row;
    second_is_key = last_row > 2 && seconds.size() == last_row;
  }

  static constexpr std::size_t kMostRows = 100'000;
  bool is_any = false;
  bool is_large = false;
  bool first_is_key = false;  ///< No value of that column repeats.
  bool second_is_key = false;
  bool has_fractions = false;
};

std::optional<std::size_t> subject_column(const Table& table) {
  return table.find({"subject", "subjectid", "sub", "participant", "participantid", "patient",
                     "patientid", "sample", "sampleid", "molecule", "moleculeid", "molid"});
}

/// Such as roi_a and roi_b, or i and j.
bool are_twin_names(const std::string& first, const std::string& second) {
  const std::string left = name_key(first);
  const std::string right = name_key(second);
  for (const auto& [one, other] : {std::pair("a", "b"),
                                   {"1", "2"},
                                   {"i", "j"},
                                   {"u", "v"},
                                   {"source", "target"},
                                   {"from", "to"},
                                   {"pre", "post"},
                                   {"head", "tail"},
                                   {"parent", "child"}}) {
    if (const std::size_t at = left.rfind(one);
        at != std::string::npos &&
        std::string(left).replace(at, std::strlen(one), other) == right) {
      return true;
    }
  }
  return false;
}

/// Later columns that look more like ends than `usual`, which have no value in common.
std::optional<Ends> likelier_ends(const Table& table, const Ends& usual) {
  constexpr std::size_t kMostColumns = 50;
  for (std::size_t column = usual[0] + 1; column + 1 < std::min(table.width(), kMostColumns);
       ++column) {
    const Ends ends = {column, column + 1};
    const bool are_twins = !table.header().empty() &&
                           are_twin_names(table.column_name(column), table.column_name(column + 1));
    if (are_twins || !looks_numeric(table.cell(0, column))) {
      if (const Overlap overlap(table, ends); overlap.is_large && !overlap.has_fractions) {
        return ends;
      }
    }
  }
  return std::nullopt;
}

/// Blanks within names, and adjacency lists, give rows of different lengths.
void require_even_rows(const Table& table) {
  constexpr std::size_t kWithWeight = 3;
  if (!table.header().empty() || table.separator() != ' ' || table.size() == 0) {
    return;
  }
  const auto has_only_a_weight = [](Table::Cells cells) {
    return cells.size() < kWithWeight ||
           (cells.size() == kWithWeight && (looks_numeric(cells[2]) || cells[2].starts_with('{')));
  };
  for (std::size_t row = 1; row < table.size(); ++row) {
    const auto [shorter, longer] = std::minmax({std::size_t{0}, row}, [&](auto a, auto b) {
      return table.row(a).size() < table.row(b).size();
    });
    if (table.row(row).size() != table.row(0).size() && !has_only_a_weight(table.row(longer))) {
      throw InputError(
          table.where(longer),
          fmt::format("this row has {} fields, but line {} has {}. Put quotes around "
                      "names with blanks; turn an adjacency list into one edge on each line",
                      table.row(longer).size(), table.line(shorter), table.row(shorter).size()));
    }
  }
}

std::string setting_for(const Table& table, const Ends& ends) {
  return fmt::format("'source: {}, target: {}' joins {} to {}", table.column_name(ends[0]),
                     table.column_name(ends[1]), in_quotes(table.cell(0, ends[0])),
                     in_quotes(table.cell(0, ends[1])));
}

/// Whether half of the rows have two fields, or a number or networkx's fields after those.
bool has_rows_like_edges(const Table& table) {
  std::size_t fitting = 0;
  for (std::size_t row = 0; row < table.size(); ++row) {
    const Table::Cells cells = table.row(row);
    const bool has_data =
        cells.size() > 2 && (looks_numeric(cells[2]) || cells[2].starts_with('{'));
    fitting += cells.size() == 2 || has_data ? 1 : 0;
  }
  return fitting > 0 && 2 * fitting >= table.size();
}

}  // namespace

int evidence_of_edges(std::string_view head) {
  if (head.find('\0') != head.npos || head.starts_with("%%MatrixMarket") ||
      trim(head).find_first_of("<{[*") == 0) {
    return 0;
  }
  try {
    const Table table = edge_table_of(Table::whole_rows(head), "", {});
    if (!table.header().empty()) {
      // A table of assays also has a source and a target.
      const bool has_molecules = std::ranges::any_of(table.header(), [](const std::string& name) {
        return name_key(name).ends_with("smiles");
      });
      return has_molecules && !has_graph_column(table) ? Source::kPlausible
                                                       : RecordSource::kByColumns + 2;
    }
    if (!has_rows_like_edges(table)) {
      return 0;
    }
    const Overlap overlap(table, {0, 1});
    const bool names_axes =
        name_key(table.cell(0, 0)) == "x" && name_key(table.cell(0, 1)) == "y" &&
        name_key(table.cell(0, 2)) != "z" && looks_numeric(table.cell(table.size() - 1, 0));
    if (overlap.has_fractions || names_axes) {
      return overlap.is_large && table.size() != table.width() ? Source::kPlausible : 0;
    }
    return RecordSource::kByRows;
  } catch (const InputError&) {
    return 0;
  }
}

std::vector<std::size_t> guess_ends(Layout& layout) {
  constexpr std::size_t kWidestGuess = 4;
  const Table& table = layout.table;
  const auto refuse = [&](const std::string& reason) { throw InputError({table.file()}, reason); };
  require_even_rows(table);
  Ends ends;
  for (std::size_t column = layout.has_row_numbers() ? 1 : 0; ends.size() < 2; ++column) {
    if (column != layout.graph) {
      ends.push_back(column);
    }
  }
  if (table.find({"id", "node", "nodeid"}) == ends.front()) {
    refuse("this looks like a table of nodes; name it with 'nodes', or set 'source' and 'target'");
  }
  const Overlap overlap(table, ends);
  if (const auto other = overlap.is_any ? std::nullopt : likelier_ends(table, ends)) {
    if (subject_column(table) == ends.front()) {
      return *other;
    }
    refuse(fmt::format(
        "two pairs of columns may be the ends of edges; choose one:\n  {}\n  {}, and "
        "'graph: {}' parts the graphs",
        setting_for(table, ends), setting_for(table, *other), table.column_name(ends[0])));
  }
  if (table.width() > kWidestGuess) {
    refuse(
        "cannot tell which columns are the ends of an edge; set 'source' and 'target'. For an "
        "adjacency matrix, set 'use: matrix', and for coordinates 'use: points'");
  }
  const bool has_names = !table.header().empty() && !parse_integer(table.column_name(ends[0]));
  const bool is_list_of_things =
      has_names && overlap.first_is_key && !layout.graph &&
      !are_twin_names(table.column_name(ends[0]), table.column_name(ends[1]));
  if (!overlap.is_any && (overlap.has_fractions || is_list_of_things)) {
    refuse(
        fmt::format("this does not look like edges, for its first two columns have no node in "
                    "common. If it is, {}; otherwise name its format with 'use'",
                    setting_for(table, ends)));
  }
  if (!overlap.is_any && overlap.first_is_key && overlap.second_is_key) {
    layout.doubts.push_back(table.file() +
                            ": no node is in two edges; if this is no table of "
                            "edges, name its format with 'use'");
  }
  return ends;
}

std::optional<std::size_t> column_of_subjects(const Layout& layout) {
  const Table& table = layout.table;
  const auto column = subject_column(table);
  if (!column || std::ranges::count(layout.ids, *column) > 0) {
    return std::nullopt;
  }
  std::map<std::pair<std::string_view, std::string_view>, std::string_view> subjects;
  bool pair_recurs = false;
  for (std::size_t row = 0; row < std::min(table.size(), 10 * Overlap::kMostRows) && !pair_recurs;
       ++row) {
    const std::string_view subject = table.cell(row, *column);
    const std::pair ends(table.cell(row, layout.ids[0]), table.cell(row, layout.ids[1]));
    pair_recurs = subjects.emplace(ends, subject).first->second != subject;
  }
  const bool heads_rows =
      *column < layout.ids[0] && !Overlap(table, {*column, *column}).first_is_key;
  return pair_recurs || heads_rows ? column : std::nullopt;
}

}  // namespace gromlet::formats
