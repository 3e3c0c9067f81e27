#include "molfile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/formats/numbers.hpp>
#include <gromlet/text.hpp>

namespace gromlet::formats {
namespace {

using Words = std::vector<std::string_view>;

/// V2000 has fixed columns, and its numbers touch once they are large.
std::string_view columns(std::string_view line, std::size_t first, std::size_t count) {
  return trim(line.substr(std::min(first, line.size()), count));
}

Words words_of(std::string_view text) {
  Words words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
    const std::size_t close = text[0] == '"' ? text.find('"', 1) : text.npos;
    words.push_back(text.substr(0, close != text.npos ? close + 1 : text.find_first_of(" \t")));
  }
  return words;
}

void set_atom(std::string_view element, std::span<const std::string_view, 3> place,
              std::string_view charge, long line, Records& records) {
  if (element.empty() || !std::ranges::all_of(place, looks_numeric)) {
    records.fail(
        line, "expected an atom, with three coordinates and an element; does the counts line fit?");
  }
  records.nodes.set("element", element, Hint::kLabel);
  records.nodes.set("x", place[0], Hint::kOnRequest);
  records.nodes.set("y", place[1], Hint::kOnRequest);
  records.nodes.set("z", place[2], Hint::kOnRequest);
  records.nodes.set("charge", charge, Hint::kOnRequest);
}

/// `type` is the format's code. Those of queries and of hydrogen bonds stand for no order.
void set_bond(std::string_view type, Records& records) {
  static const std::map<std::string_view, std::string_view> kOrders = {
      {"1", "1"}, {"2", "2"}, {"3", "3"}, {"4", "1.5"}, {"9", "1"}};
  records.mark_two_way();
  records.edges.set("order", type, Hint::kLabel);
  if (const auto order = kOrders.find(type); order != kOrders.end()) {
    records.edges.set("bond_order", order->second, Hint::kOnRequest);
  }
}

/// By atom number. If there are any, they replace the charges of the atom block.
std::map<long, std::string_view> listed_charges(std::span<const MolLine> lines) {
  std::map<long, std::string_view> charges;
  for (const MolLine& line : lines) {
    const Words words = line.text.starts_with("M  CHG") ? words_of(line.text) : Words();
    for (std::size_t at = 3; at + 1 < words.size(); at += 2) {
      charges[parse_integer(words[at]).value_or(0)] = words[at + 1];
    }
  }
  return charges;
}

std::string_view coded_charge(std::string_view code) {
  constexpr std::string_view kCharges[] = {"0", "3", "2", "1", "0", "-1", "-2", "-3"};
  const long index = parse_integer(code).value_or(0);
  return kCharges[index >= 0 && index < std::ssize(kCharges) ? index : 0];
}

void add_v3000_atom(const Words& words, long line, Records& records) {
  if (words.size() < 5) {
    records.fail(line, "expected an atom, with a number, an element and three coordinates");
  }
  const auto charge =
      std::ranges::find_if(words, [](auto word) { return word.starts_with("CHG="); });
  records.add_node(words[0], line);
  set_atom(words[1], std::span(words).subspan<2, 3>(),
           charge == words.end() ? "0" : charge->substr(4), line, records);
}

void add_v3000_bond(const Words& words, long line, Records& records) {
  if (words.size() < 4) {
    records.fail(line, "expected a bond, with a number, a type and two atoms");
  }
  records.add_edge(words[2], words[3], line);
  set_bond(words[1], records);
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

void read_v2000(std::span<const MolLine> lines, Records& records) {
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
  if (!properties.empty() && parse_integer(columns(properties[0].text, 3, 3)) &&
      parse_integer(columns(properties[0].text, 6, 3))) {
    records.fail(properties[0].number,
                 fmt::format("the bonds go on, but the counts line has only {}", bonds));
  }
  auto charges = listed_charges(properties);
  const bool are_listed = !charges.empty();
  for (long atom = 1; atom <= atoms; ++atom) {
    const auto& [text, number] = lines[atom];
    records.add_numbered_nodes(1, 1, number);
    const std::string_view place[] = {columns(text, 0, 10), columns(text, 10, 10),
                                      columns(text, 20, 10)};
    set_atom(columns(text, 31, 3), place,
             are_listed ? charges.try_emplace(atom, "0").first->second
                        : coded_charge(columns(text, 36, 3)),
             number, records);
  }
  for (const auto& [text, number] : lines.subspan(1 + atoms, bonds)) {
    const auto from = parse_integer(columns(text, 0, 3));
    const auto to = parse_integer(columns(text, 3, 3));
    if (!from || !to) {
      records.fail(
          number,
          "expected a bond, with two atoms in three columns each; does the counts line fit?");
    }
    records.add_edge(*from - 1, *to - 1, number);
    set_bond(columns(text, 6, 3), records);
  }
}

void read_v3000(std::span<const MolLine> lines, Records& records) {
  std::string block;
  std::string counts;
  for (const auto& [text, number] : v3000_statements(lines)) {
    const Words words = words_of(text);
    if (words.size() == 2 && words[0] == "END" && words[1] == "CTAB") {
      const Records::Shape& shape = records.shapes.back();
      if (counts != fmt::format("{} {}", shape.nodes, shape.edges.size())) {
        records.fail(number, fmt::format("there are {} atoms and {} bonds, but COUNTS says {}",
                                         shape.nodes, shape.edges.size(), in_quotes(counts)));
      }
      return;
    }
    if (words.size() >= 2 && (words[0] == "BEGIN" || words[0] == "END")) {
      block = words[0] == "BEGIN" ? words[1] : "";
    } else if (words.size() >= 3 && words[0] == "COUNTS") {
      counts = fmt::format("{} {}", words[1], words[2]);
    } else if (block == "ATOM") {
      add_v3000_atom(words, number, records);
    } else if (block == "BOND") {
      add_v3000_bond(words, number, records);
    }
  }
  records.fail(lines.back().number, "the molecule has no END CTAB; is the file cut short?");
}

}  // namespace gromlet::formats
