// Structure-data files and molfiles: atoms are nodes, bonds are edges, properties are graph fields.

#include <algorithm>
#include <gromlet/plugin.hpp>
#include <gromlet/table.hpp>
#include <gromlet/text.hpp>

#include "chemistry.hpp"
#include "molecule_source.hpp"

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

void add_as_written(const Molfile& molecule, Records& records) {
  // The codes of queries and of hydrogen bonds stand for no order.
  static const std::map<std::string_view, std::string_view> kOrders = {
      {"1", "1"}, {"2", "2"}, {"3", "3"}, {"4", "1.5"}, {"9", "1"}};
  for (const Molfile::Atom& atom : molecule.atoms) {
    if (atom.id.empty()) {
      records.add_numbered_nodes(1, 1, atom.line);
    } else {
      records.add_node(atom.id, atom.line);
    }
    records.nodes.set("element", atom.element, Hint::kLabel);
    set_place(atom, records.nodes);
    records.nodes.set("charge", atom.charge, Hint::kOnRequest);
  }
  for (const Molfile::Bond& bond : molecule.bonds) {
    records.add_edge(bond.from, bond.to, bond.line);
    records.mark_two_way();
    records.edges.set("order", bond.type, Hint::kLabel);
    if (const auto order = kOrders.find(bond.type); order != kOrders.end()) {
      records.edges.set("bond_order", order->second, Hint::kOnRequest);
    }
  }
}

/// Adds a graph with its fields, and returns what its nodes and edges are to be made of.
Molfile begin_molecule(std::span<const MolLine> lines, Records& records) {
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
  Molfile molecule =
      (trim(first->text).ends_with("V3000") ? read_v3000 : read_v2000)({first, end}, records);
  const bool is_marked = end != lines.end() && end->text.starts_with('M');
  if (!read_properties({end + (is_marked ? 1 : 0), lines.end()}, records) && *counts >= 3) {
    records.graphs.set("title", trim(lines[*counts - 3].text));
  }
  return molecule;
}

class Sdf final : public MoleculeSource {
  void declare(Schema& schema) override {
    MoleculeSource::declare(schema);
    schema
        .parameter("chemistry", chemistry_,
                   "Label atoms and bonds as the source smiles does. auto does so if such a label "
                   "is asked for, or a model had it.")
        .one_of({"auto", "true", "false"});
  }

  bool wants_chemistry(const GraphSink& sink) const {
    std::vector<std::string> names = field_roles().labels;
    for (const auto* more : {&field_roles().attributes, &field_roles().parts.edge_labels}) {
      names.insert(names.end(), more->begin(), more->end());
    }
    for (const char* role : {"labels", "attributes", "edge_labels"}) {
      const Value* remembered = sink.remembered(role);
      for (const Value& name : remembered != nullptr ? remembered->items() : std::vector<Value>()) {
        names.push_back(name.text());
      }
    }
    const std::vector<std::string_view> perceived =
        words_of("degree hydrogens aromatic ring bondtype");
    return chemistry_ == "auto"
               ? std::ranges::find_first_of(names, perceived, {}, name_key) != names.end()
               : chemistry_ == "true";
  }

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
             GraphSink& sink) const override {
    const bool perceives = wants_chemistry(sink);
    records.orders_labels = true;
    const std::string text = file.text();
    Lines lines(text);
    for (auto molecule = next_molecule(lines); !molecule.empty(); molecule = next_molecule(lines)) {
      const Molfile molfile = begin_molecule(molecule, records);
      if (!perceives) {
        add_as_written(molfile, records);
      } else if (const auto fault = add_perceived(molfile, records)) {
        reject("this molecule is not valid: " + *fault, records);
      }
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

  std::string chemistry_ = "auto";
};

GROMLET_COMPONENT(Sdf, "sdf", "Reads molecules from SDF and molfiles, V2000 and V3000.");

}  // namespace
}  // namespace gromlet::formats
