#include <algorithm>
#include <gromlet/formats/contents.hpp>
#include <gromlet/graph_details.hpp>
#include <gromlet/interfaces/writer.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/text.hpp>
#include <pugixml.hpp>

namespace gromlet {
namespace {

using formats::Contents;

/// No escape lets XML hold most control characters, or U+FFFE and U+FFFF.
const char* xml_text(const std::string& text) {
  const auto is_control = [](unsigned char byte) {
    return byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r';
  };
  if (std::ranges::any_of(text, is_control) || text.find("\xEF\xBF\xBE") != text.npos ||
      text.find("\xEF\xBF\xBF") != text.npos) {
    throw InputError("GraphML cannot hold the control character in " + in_quotes(text) +
                     "; choose node-link");
  }
  return text.c_str();
}

/// Prints one child of the root at a time, so that the graphs need not all be in memory.
class XmlFile final : public pugi::xml_writer {
 public:
  explicit XmlFile(OutputFile& file) : file_(file) {}

  void print(const pugi::xml_document& part) {
    part.print(*this, "  ", pugi::format_default, pugi::encoding_utf8, 1);
  }
  void write(const void* bytes, std::size_t count) override {
    file_.write({static_cast<const char*>(bytes), count});
  }

 private:
  OutputFile& file_;
};

/// A response's own name may be no valid id.
std::string key_of_response(const std::string& name, const Contents& contents) {
  return "response_" + std::to_string(std::ranges::find(contents.responses, name) -
                                      contents.responses.begin() + 1);
}

pugi::xml_document keys_for(const Contents& contents) {
  pugi::xml_document part;
  const auto add = [&](bool is_needed, const std::string& name, const char* domain,
                       const char* type, const std::string& id = "") {
    if (is_needed) {
      pugi::xml_node key = part.append_child("key");
      key.append_attribute("id") = (id.empty() ? name : id).c_str();
      key.append_attribute("for") = domain;
      key.append_attribute("attr.name") = xml_text(name);
      key.append_attribute("attr.type") = type;
    }
  };
  add(contents.classes, "class", "graph", "string");
  add(contents.splits, "split", "graph", "string");
  for (const std::string& name : contents.labels) {
    add(true, name, "node", "string");
  }
  for (const std::string& name : contents.attributes) {
    add(true, name, "node", "double");
  }
  add(contents.masses, "mass", "node", "double");
  add(contents.parts.structure, Contents::kStructureField, "node", "string");
  add(contents.parts.structure, Contents::kCoordinatesField, "node", "string");
  add(contents.weights, "weight", "edge", "double");
  for (const std::string& name : contents.edge_labels) {
    add(true, name, "edge", "string");
  }
  for (const std::string& name : contents.edge_attributes) {
    add(true, name, "edge", "double");
  }
  for (const std::string& name : contents.responses) {
    add(true, Contents::field_of_response(name), "graph", "double",
        key_of_response(name, contents));
  }
  return part;
}

void add_data(pugi::xml_node owner, const std::string& key, const std::string& value) {
  if (!value.empty()) {
    pugi::xml_node data = owner.append_child("data");
    data.append_attribute("key") = key.c_str();
    data.text() = xml_text(value);
  }
}

/// "[1, 2]"; empty if the matrix is.
std::string spelled_row(const Matrix& matrix, Index row) {
  std::vector<std::string> numbers;
  for (Index column = 0; column < matrix.columns(); ++column) {
    numbers.push_back(format_real(matrix(row, column)));
  }
  return numbers.empty() ? "" : "[" + join(numbers) + "]";
}

void add_edges(pugi::xml_node root, const Graph& graph, const Contents& contents) {
  const EdgeTable table = graph.edge_table();
  for (Index index = 0; index < std::ssize(table.edges); ++index) {
    const auto& [from, to, weight] = table.edges[index];
    pugi::xml_node element = root.append_child("edge");
    element.append_attribute("source") = graph.node_id(from).c_str();
    element.append_attribute("target") = graph.node_id(to).c_str();
    add_data(element, "weight", contents.weights ? format_real(weight) : "");
    for (std::size_t column = 0; column < table.labels.size(); ++column) {
      add_data(element, contents.edge_labels[column], table.labels[column][index]);
    }
    for (Index column = 0; column < table.attributes.columns(); ++column) {
      add_data(element, contents.edge_attributes[column],
               format_real(table.attributes(index, column)));
    }
  }
}

pugi::xml_document xml_for(const Graph& graph, const Contents& contents) {
  pugi::xml_document part;
  pugi::xml_node root = part.append_child("graph");
  if (!graph.id.empty()) {
    root.append_attribute("id") = xml_text(graph.id);
  }
  root.append_attribute("edgedefault") = graph.parts().arcs ? "directed" : "undirected";
  add_data(root, "class", graph.graph_class.value_or(""));
  add_data(root, "split", graph.split);
  const GraphDetails none;
  const GraphDetails& details = graph.details ? *graph.details : none;
  for (const auto& [name, value] : details.responses) {
    // The point tells a reader that a whole number is a measurement.
    const std::string spelled = format_real(value);
    add_data(root, key_of_response(name, contents),
             parse_integer(spelled) ? spelled + ".0" : spelled);
  }
  for (Index node = 0; node < graph.nodes(); ++node) {
    pugi::xml_node element = root.append_child("node");
    element.append_attribute("id") = xml_text(graph.node_id(node));
    for (std::size_t column = 0; column < graph.labels.size(); ++column) {
      add_data(element, contents.labels[column], graph.labels[column][node]);
    }
    for (Index column = 0; column < graph.attributes.columns(); ++column) {
      add_data(element, contents.attributes[column], format_real(graph.attributes(node, column)));
    }
    add_data(element, "mass",
             contents.masses ? format_real(graph.mass.empty() ? 1 : graph.mass[node]) : "");
    add_data(element, Contents::kStructureField, spelled_row(details.structure, node));
    add_data(element, Contents::kCoordinatesField, spelled_row(details.coordinates, node));
  }
  add_edges(root, graph, contents);
  return part;
}

class GraphMlWriter final : public Writer {
 public:
  void write(const GraphStream& graphs, const std::string& name, Outputs& outputs,
             Context& context) const override {
    const Contents contents(graphs);
    const auto file = outputs.open(name);
    file->write(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
    XmlFile xml(*file);
    xml.print(keys_for(contents));
    graphs.for_each([&](const Graph& graph) {
      context.check_interrupt();
      xml.print(xml_for(graph, contents));
    });
    file->write("</graphml>\n");
    file->commit();
  }

  std::string extension() const override { return ".graphml"; }
};

GROMLET_COMPONENT(GraphMlWriter, "graphml", "Writes all graphs into one GraphML file.");

}  // namespace
}  // namespace gromlet
