#include "molfile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/formats/numbers.hpp>
#include <gromlet/rows.hpp>
#include <gromlet/text.hpp>

namespace gromlet::formats {
namespace {

using Words = std::vector<std::string_view>;

/// V2000 has fixed columns, and its numbers touch once they are large.
std::string_view columns(std::string_view line, std::size_t first, std::size_t count) {
  return trim(line.substr(std::min(first, line.size()), count));
}

Molfile::Atom atom_of(std::string_view element, std::span<const std::string_view, 3> place,
                      long line, const Records& records) {
  if (element.empty() || !std::ranges::all_of(place, looks_numeric)) {
    records.fail(
        line, "expected an atom, with three coordinates and an element; does the counts line fit?");
  }
  return {line,
          "",
          std::string(element),
          {std::string(place[0]), std::string(place[1]), std::string(place[2])}};
}

/// By atom number, from the lines that start with `mark`.
std::map<long, std::string_view> listed_values(std::span<const MolLine> lines,
                                               std::string_view mark) {
  std::map<long, std::string_view> values;
  for (const MolLine& line : lines) {
    const Words words = line.text.starts_with(mark) ? words_of(line.text) : Words();
    for (std::size_t at = 3; at + 1 < words.size(); at += 2) {
      values[parse_integer(words[at]).value_or(0)] = words[at + 1];
    }
  }
  return values;
}

std::string_view coded_charge(std::string_view code) {
  constexpr std::string_view kCharges[] = {"0", "3", "2", "1", "0", "-1", "-2", "-3"};
  const long index = parse_integer(code).value_or(0);
  return kCharges[index >= 0 && index < std::ssize(kCharges) ? index : 0];
}

Molfile::Atom v3000_atom(const Words& words, long line, const Records& records) {
  if (words.size() < 5) {
    records.fail(line, "expected an atom, with a number, an element and three coordinates");
  }
  const auto value_of = [&](std::string_view key) {
    const auto found =
        std::ranges::find_if(words, [&](auto word) { return word.starts_with(key); });
    return found == words.end() ? "0" : found->substr(key.size());
  };
  Molfile::Atom atom = atom_of(words[1], std::span(words).subspan<2, 3>(), line, records);
  atom.id = words[0];
  atom.charge = value_of("CHG=");
  atom.isotope = parse_integer(value_of("MASS=")).value_or(0);
  atom.radical = parse_integer(value_of("RAD=")).value_or(0);
  if (const long valence = parse_integer(value_of("VAL=")).value_or(0); valence != 0) {
    atom.valence = std::max(valence, 0L);  // -1 stands for none.
  }
  return atom;
}

Molfile::Bond v3000_bond(const Words& words,
                         const std::map<std::string, int, std::less<>>& positions, long line,
                         const Records& records) {
  if (words.size() < 4) {
    records.fail(line, "expected a bond, with a number, a type and two atoms");
  }
  const auto position = [&](std::string_view id) {
    const auto found = positions.find(id);
    if (found == positions.end()) {
      records.fail(line,
                   "the edge names the node " + in_quotes(id) + ", which its graph does not have");
    }
    return found->second;
  };
  return {line, position(words[2]), position(words[3]), std::string(words[1])};
}

/// Without "M  V30 ", and joined where a line ends in a hyphen.
std::vector<std::pair<std::string, long>> v3000_statements(std::span<const MolLine> lines) {
  constexpr std::string_view kPrefix = "M  V30 ";
  std::vector<std::pair<std::string, long>> statements;
  bool goes_on = false;
  for (const MolLine& line : lines) {
    if (line.text.starts_with(kPrefix)) {
      std::string& text =
          (goes_on ? statements.back() : statements.emplace_back("", line.number)).first;
      const std::string_view part = line.text.substr(kPrefix.size());
      goes_on = trim(part).ends_with('-');
      text += part.substr(0, goes_on ? part.rfind('-') : part.npos);
    }
  }
  return statements;
}

}  // namespace

std::optional<std::size_t> find_counts_line(std::span<const MolLine> lines) {
  constexpr std::size_t kUsual = 3;
  // Editors drop or add blank lines above it. The oldest files have no version.
  for (const std::size_t at : {3, 4, 5, 6, 2, 1, 0}) {
    if (at < lines.size() &&
        (trim(lines[at].text).ends_with("V2000") || trim(lines[at].text).ends_with("V3000"))) {
      return at;
    }
  }
  const bool has_counts = lines.size() > kUsual &&
                          parse_integer(columns(lines[kUsual].text, 0, 3)) &&
                          parse_integer(columns(lines[kUsual].text, 3, 3));
  return has_counts ? std::optional(kUsual) : std::nullopt;
}

Molfile read_v2000(std::span<const MolLine> lines, const Records& records) {
  const long atoms = parse_integer(columns(lines[0].text, 0, 3)).value_or(-1);
  const long bonds = parse_integer(columns(lines[0].text, 3, 3)).value_or(-1);
  if (atoms < 0 || bonds < 0) {
    records.fail(lines[0].number, "expected the counts of atoms and bonds, three columns each");
  }
  if (atoms + bonds >= std::ssize(lines)) {
    records.fail(
        lines[0].number,
        fmt::format(
            "{} atoms and {} bonds are announced, but only {} lines follow; is the file cut short?",
            atoms, bonds, lines.size() - 1));
  }
  const auto properties = lines.subspan(1 + atoms + bonds);
  if (!properties.empty() && parse_integer(columns(properties[0].text, 0, 3)) &&
      parse_integer(columns(properties[0].text, 3, 3)) &&
      parse_integer(columns(properties[0].text, 6, 3))) {
    records.fail(properties[0].number,
                 fmt::format("the bonds go on, but the counts line has only {}", bonds));
  }
  auto charges = listed_values(properties, "M  CHG");  // Any of them replace the atom block's.
  auto isotopes = listed_values(properties, "M  ISO");
  auto radicals = listed_values(properties, "M  RAD");
  const bool are_listed = !charges.empty();
  Molfile molecule;
  for (long index = 1; index <= atoms; ++index) {
    const auto& [text, number] = lines[index];
    const std::string_view place[] = {columns(text, 0, 10), columns(text, 10, 10),
                                      columns(text, 20, 10)};
    Molfile::Atom& atom =
        molecule.atoms.emplace_back(atom_of(columns(text, 31, 3), place, number, records));
    atom.charge = are_listed ? charges.try_emplace(index, "0").first->second
                             : coded_charge(columns(text, 36, 3));
    atom.isotope = parse_integer(isotopes[index]).value_or(0);
    atom.radical = parse_integer(radicals[index]).value_or(0);
    constexpr long kNoValence = 15;
    if (const long valence = parse_integer(columns(text, 48, 3)).value_or(0); valence > 0) {
      atom.valence = valence % kNoValence;
    }
  }
  for (const auto& [text, number] : lines.subspan(1 + atoms, bonds)) {
    const auto from = parse_integer(columns(text, 0, 3));
    const auto to = parse_integer(columns(text, 3, 3));
    if (!from || !to) {
      records.fail(
          number,
          "expected a bond, with two atoms in three columns each; does the counts line fit?");
    }
    for (const long end : {*from, *to}) {
      if (end < 1 || end > atoms) {
        records.fail(
            number,
            fmt::format("the edge names node {}, but its graph has the nodes 1 to {}", end, atoms));
      }
    }
    molecule.bonds.push_back({number, static_cast<int>(*from) - 1, static_cast<int>(*to) - 1,
                              std::string(columns(text, 6, 3))});
  }
  return molecule;
}

Molfile read_v3000(std::span<const MolLine> lines, const Records& records) {
  Molfile molecule;
  std::map<std::string, int, std::less<>> positions;
  std::string block;
  std::string counts;
  for (const auto& [text, number] : v3000_statements(lines)) {
    const Words words = words_of(text);
    if (words.size() == 2 && words[0] == "END" && words[1] == "CTAB") {
      if (counts != fmt::format("{} {}", molecule.atoms.size(), molecule.bonds.size())) {
        records.fail(number,
                     fmt::format("there are {} atoms and {} bonds, but COUNTS says {}",
                                 molecule.atoms.size(), molecule.bonds.size(), in_quotes(counts)));
      }
      return molecule;
    }
    if (words.size() >= 2 && (words[0] == "BEGIN" || words[0] == "END")) {
      block = words[0] == "BEGIN" ? words[1] : "";
    } else if (words.size() >= 3 && words[0] == "COUNTS") {
      counts = fmt::format("{} {}", words[1], words[2]);
    } else if (block == "ATOM") {
      molecule.atoms.push_back(v3000_atom(words, number, records));
      positions.emplace(words[0], molecule.atoms.size() - 1);
    } else if (block == "BOND") {
      molecule.bonds.push_back(v3000_bond(words, positions, number, records));
    }
  }
  records.fail(lines.back().number, "the molecule has no END CTAB; is the file cut short?");
}

}  // namespace gromlet::formats
