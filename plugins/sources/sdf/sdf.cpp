// Structure-data files and molfiles: atoms are nodes, bonds are edges, properties are graph fields.

#include <algorithm>
#include <gromlet/formats/record_source.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/text.hpp>

#include "molfile.hpp"

namespace gromlet::formats {
namespace {

/// The lines up to the next "$$$$". Empty at the end of the text.
std::vector<MolLine> next_molecule(Lines& lines) {
  std::vector<MolLine> molecule;
  bool has_text = false;
  while (const auto line = lines.next()) {
    if (line->starts_with("$$$$")) {
      if (has_text) {
        break;
      }
      molecule.clear();
      continue;
    }
    has_text = has_text || !trim(*line).empty();
    molecule.push_back({*line, lines.number()});
  }
  return has_text ? molecule : std::vector<MolLine>();
}

/// Each is "> <NAME>", then lines of text up to a blank one. Returns whether one is named "title".
bool read_properties(std::span<const MolLine> lines, Records& records) {
  bool has_title = false;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (line->text.starts_with("M  END")) {
      records.fail(line->number, "a second molecule ends here; put a line $$$$ between molecules");
    }
    const std::size_t open = line->text.find('<');
    if (!line->text.starts_with('>') || open == std::string_view::npos) {
      continue;
    }
    const std::string_view name =
        line->text.substr(open + 1, line->text.find('>', open) - open - 1);
    std::vector<std::string> parts;
    while (line + 1 != lines.end() && !trim(line[1].text).empty() &&
           !line[1].text.starts_with("> <")) {
      parts.emplace_back(trim((++line)->text));
    }
    records.graphs.set(name, join(parts, "\n"));
    has_title = has_title || name == "title";
  }
  return has_title;
}

void add_molecule(std::span<const MolLine> lines, Records& records) {
  const auto counts = find_counts_line(lines);
  if (!counts) {
    records.fail(lines[0].number,
                 "expected a molecule: three lines of header, then the counts of atoms and bonds");
  }
  records.add_graph(lines[0].number);
  const auto first = lines.begin() + *counts;
  const auto end = std::find_if(first + 1, lines.end(), [](const MolLine& line) {
    return line.text.starts_with("M  END") || line.text.starts_with('>');
  });
  (trim(first->text).ends_with("V3000") ? read_v3000 : read_v2000)({first, end}, records);
  const bool is_marked = end != lines.end() && end->text.starts_with('M');
  if (!read_properties({end + (is_marked ? 1 : 0), lines.end()}, records) && *counts >= 3) {
    records.graphs.set("title", trim(lines[*counts - 3].text));
  }
}

class Sdf final : public RecordSource {
  int recognizes(const DataFile& file, std::string_view head) const override {
    Lines lines(head);
    const std::vector<MolLine> molecule = next_molecule(lines);
    const auto counts = find_counts_line(molecule);
    if (counts && (trim(molecule[*counts].text).ends_with("V2000") ||
                   head.find("M  V30") != head.npos || head.find("M  END") != head.npos)) {
      return 90;
    }
    const std::string extension = file.extension();
    return extension == ".sdf" || extension == ".sd" || extension == ".mol" ? kByExtension : 0;
  }

  void parse(const DataFile& file, const std::vector<DataFile>& /*others*/, Records& records,
             GraphSink& /*sink*/) const override {
    const std::string text = file.text();
    Lines lines(text);
    for (auto molecule = next_molecule(lines); !molecule.empty(); molecule = next_molecule(lines)) {
      add_molecule(molecule, records);
    }
  }

  std::string doubt_about_weight(const Field& weight, const Records& /*records*/) const override {
    const long coded = std::ranges::count_if(
        weight.values, [](const std::string& type) { return parse_integer(type) > 3; });
    if (weight.name != "order" || coded == 0) {
      return "";
    }
    return "'order' is the file's code for a bond, which is 4 if it is aromatic and 9 if it is "
           "dative, and that misweighs " +
           counted(coded, "bond") +
           "; set 'weight: bond_order' for true orders, with 1.5 for aromatic";
  }
};

GROMLET_COMPONENT(Sdf, "sdf", "Reads molecules from SDF and molfiles, V2000 and V3000.");

}  // namespace
}  // namespace gromlet::formats
