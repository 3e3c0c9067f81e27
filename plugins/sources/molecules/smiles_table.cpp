#include "smiles_table.hpp"

#include <algorithm>
#include <gromlet/formats/numbers.hpp>
#include <gromlet/formats/record_source.hpp>
#include <gromlet/text.hpp>
#include <unordered_set>

namespace gromlet::formats {
namespace {

using Words = std::vector<std::string_view>;

/// By its letters alone, which is quick and forgives a slip in the chemistry. 0 if it is no SMILES.
int atoms_spelled(std::string_view text) {
  text = text.substr(0, text.find(" |"));
  int atoms = 0;
  while (!text.empty()) {
    std::size_t length = text.starts_with("Cl") || text.starts_with("Br") ? 2 : 1;
    if (text[0] == '[' && text.find(']') != std::string_view::npos) {
      length = text.find(']') + 1;
      ++atoms;
    } else if (std::string_view("BCNOPSFIbcnops*").find(text[0]) != std::string_view::npos) {
      ++atoms;
    } else if (atoms == 0 || std::string_view("0123456789%()=#$:/\\.-~<>").find(text[0]) ==
                                 std::string_view::npos) {
      return 0;
    }
    text.remove_prefix(length);
  }
  return atoms;
}

bool names_smiles(const std::string& key) { return key.find("smiles") != std::string::npos; }

bool has_smiles_extension(const DataFile& file) {
  return std::ranges::count(words_of(".smi .smiles .ism .can .cxsmiles"), file.extension()) > 0;
}

/// The SMILES with its extension "|...|", if it has one, and then the other words.
Words smi_words(std::string_view line) {
  Words words = words_of(line);
  if (words.size() > 1 && words[1].starts_with('|') && words[1].ends_with('|')) {
    words[1] = {words[0].data(), words[1].data() + words[1].size()};
    words.erase(words.begin());
  }
  return words;
}

/// How many columns follow the name. Without a header, those are the numbers that end every line,
/// unless the names need them to differ.
std::size_t columns_after_name(const std::vector<Words>& lines, bool has_header) {
  if (has_header) {
    return std::max<std::size_t>(lines[0].size(), 2) - 2;
  }
  std::size_t count = SIZE_MAX;
  for (const Words& words : lines) {
    const auto numbers =
        std::find_if_not(words.rbegin(), words.rend(), looks_numeric) - words.rbegin();
    count = std::min(
        {count, static_cast<std::size_t>(numbers), std::max<std::size_t>(words.size(), 2) - 2});
  }
  std::unordered_set<std::string_view> names;
  for (const Words& words : count > 0 ? std::span(lines) : std::span<const Words>()) {
    const std::string_view last = words[words.size() - count - 1];
    names.emplace(words[1].data(), last.data() + last.size());
  }
  return 2 * names.size() > lines.size() ? count : 0;
}

/// In a .smi file, blanks follow the SMILES but may also be in the name. Returns it with tabs
/// between the columns; or nothing if the text is another kind of table.
std::optional<std::string> smi_with_tabs(std::string_view text, bool by_extension) {
  std::vector<Words> filled;
  std::vector<long> numbers;
  Lines lines(text);
  while (const auto line = lines.next()) {
    if (trim(*line).empty() || line->starts_with('#')) {
      continue;
    }
    Words words = smi_words(*line);
    if (filled.empty()) {
      const bool is_header =
          name_key(words[0]) == "smiles" && line->find_first_of(",;") == std::string_view::npos;
      const bool is_molecule =
          atoms_spelled(words[0]) > 0 ||
          (by_extension && line->find_first_of(",;") == std::string_view::npos);
      if (line->find('\t') != std::string_view::npos || !(is_header || is_molecule)) {
        return std::nullopt;
      }
    }
    filled.push_back(std::move(words));
    numbers.push_back(lines.number());
  }
  if (filled.empty()) {
    return std::nullopt;
  }
  const std::size_t trailing = columns_after_name(filled, name_key(filled[0][0]) == "smiles");
  std::string tabbed;
  for (std::size_t row = 0; row < filled.size(); ++row) {
    tabbed.append(numbers[row] - (row == 0 ? 1 : numbers[row - 1]), '\n');
    const Words& words = filled[row];
    for (std::size_t at = 0; at < words.size(); ++at) {
      tabbed.append(at == 0                                    ? ""
                    : at == 1 || at + trailing >= words.size() ? "\t"
                                                               : " ")
          .append(words[at]);
    }
  }
  return tabbed;
}

Table table_of_molecules(std::string text, const DataFile& file, const std::string& setting) {
  const auto is_header = [&](const std::vector<std::string>& keys) {
    const bool is_named = setting != "auto" && !parse_integer(setting);
    return is_named ? std::ranges::count(keys, name_key(setting)) > 0
                    : std::ranges::any_of(keys, names_smiles);
  };
  if (auto tabbed = smi_with_tabs(text, has_smiles_extension(file))) {
    return {std::move(*tabbed), file.path(), is_header, '\t'};
  }
  // A title may speak of SMILES too.
  const auto is_no_title = [&](const std::vector<std::string>& keys) {
    return is_header(keys) &&
           (keys.size() > 1 || keys[0].ends_with("smiles") || keys[0] == name_key(setting));
  };
  return {std::move(text), file.path(), is_no_title};
}

/// Whether nearly all of the column's first values are spelled like SMILES, and more than the
/// letter or two that may name a node.
bool holds_smiles(const Table& table, std::size_t column) {
  constexpr std::size_t kSample = 200;
  const std::size_t first =
      table.header().empty() && table.size() > 1 && atoms_spelled(table.cell(0, column)) == 0 ? 1
                                                                                              : 0;
  double filled = 0;
  double spelled = 0;
  double large = 0;
  for (std::size_t row = first; row < std::min(table.size(), kSample); ++row) {
    const int atoms = atoms_spelled(table.cell(row, column));
    filled += table.cell(row, column).empty() ? 0 : 1;
    spelled += atoms > 0 ? 1 : 0;
    large += atoms > 2 ? 1 : 0;
  }
  return filled > 0 && spelled >= 0.75 * filled && large >= 0.5 * filled;
}

}  // namespace

SmilesTable::SmilesTable(std::string text, const DataFile& file, const std::string& setting)
    : table(table_of_molecules(std::move(text), file, setting)) {
  constexpr std::size_t kMostColumnsTried = 100;
  std::vector<std::size_t> found;
  for (std::size_t at = 0; at < table.width(); ++at) {
    const bool has_header = !table.header().empty();
    if (has_header ? names_smiles(name_key(table.column_name(at)))
                   : at < kMostColumnsTried && holds_smiles(table, at)) {
      found.push_back(at);
    }
  }
  if (setting != "auto") {
    const long number = parse_integer(setting).value_or(0);
    column = number >= 1 && number <= static_cast<long>(table.width()) ? number - 1
                                                                       : table.find({setting});
  } else if (!table.header().empty()) {
    column = found.size() == 1 ? found[0]
                               : table.find({"smiles", "isomeric_smiles", "canonical_smiles"});
    // One more than points get: a table of molecules may well have columns x and y.
    evidence = column ? RecordSource::kByColumns + 1 : RecordSource::kByExtension + 1;
  } else if (has_smiles_extension(file) || found.size() == 1) {
    column = found.empty() ? 0 : found[0];
    evidence = has_smiles_extension(file) ? RecordSource::kByColumns + 1 : RecordSource::kByValues;
  } else if (table.width() == 1) {
    column = 0;
  }
  if (column && table.header().empty() && table.size() > 1 && !has_smiles_extension(file) &&
      atoms_spelled(table.cell(0, *column)) == 0) {
    table.take_first_row_as_header();
  }
}

}  // namespace gromlet::formats
