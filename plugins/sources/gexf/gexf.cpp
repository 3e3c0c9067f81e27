// GEXF, as Gephi and networkx write it.

#include <gromlet/formats/line_starts.hpp>
#include <gromlet/formats/record_source.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/text.hpp>
#include <pugixml.hpp>

namespace gromlet::formats {
namespace {

struct Declaration {
  std::string title;
  std::string fallback = {};
  bool is_boolean = false;
};

/// By the attribute's id.
using Declarations = std::map<std::string, Declaration>;

Declarations declarations_for(pugi::xml_node graph, std::string_view kind) {
  Declarations declared;
  for (const pugi::xml_node group : graph.children("attributes")) {
    if (group.attribute("class").value() != kind) {
      continue;
    }
    for (const pugi::xml_node each : group.children("attribute")) {
      const char* id = each.attribute("id").value();
      declared[id] = {each.attribute("title").as_string(id),
                      std::string(trim(each.child_value("default"))),
                      each.attribute("type").value() == std::string_view("boolean")};
    }
  }
  return declared;
}

/// A value that changes with time is given several times, and becomes a list.
void set_values(pugi::xml_node element, const Declarations& declared, FieldTable& table) {
  for (const pugi::xml_node value : element.child("attvalues").children("attvalue")) {
    const char* id = value.attribute("for").as_string(value.attribute("id").value());
    const char* text = value.attribute("value").value();
    const auto found = declared.find(id);
    const bool is_known = found != declared.end();
    table.set(is_known ? found->second.title : id,
              is_known && found->second.is_boolean ? lowercase(text) : text);
  }
  for (const auto& [id, declaration] : declared) {
    if (!table.is_set(declaration.title)) {
      table.set(declaration.title, declaration.fallback);
    }
  }
}

class GexfGraph {
 public:
  GexfGraph(pugi::xml_node graph, const LineStarts& lines, Records& records)
      : graph_(graph),
        lines_(lines),
        records_(records),
        of_nodes_(declarations_for(graph, "node")),
        of_edges_(declarations_for(graph, "edge")) {}

  void read() {
    records_.add_graph(line_of(graph_));
    records_.graphs.set("name", graph_.attribute("name").value());
    add_nodes(graph_, 0);
    for (const pugi::xml_node group : edge_groups_) {
      for (const pugi::xml_node edge : group.children("edge")) {
        add_edge(edge);
      }
    }
  }

 private:
  long line_of(pugi::xml_node element) const { return lines_.line_at(element.offset_debug()); }

  /// The nodes and edges within a node join the graph.
  void add_nodes(pugi::xml_node parent, int depth) {
    if (depth > kDeepestNesting) {
      records_.fail(line_of(parent), too_deep());
    }
    for (const pugi::xml_node group : parent.children("nodes")) {
      for (const pugi::xml_node node : group.children("node")) {
        records_.add_node(node.attribute("id").value(), line_of(node));
        set_values(node, of_nodes_, records_.nodes);
        if (!records_.nodes.is_set("label")) {
          records_.nodes.set("label", node.attribute("label").value(), Hint::kName);
        }
        add_nodes(node, depth + 1);
      }
    }
    const auto groups = parent.children("edges");
    edge_groups_.insert(edge_groups_.end(), groups.begin(), groups.end());
  }

  void add_edge(pugi::xml_node edge) {
    records_.add_edge(edge.attribute("source").value(), edge.attribute("target").value(),
                      line_of(edge));
    set_values(edge, of_edges_, records_.edges);
    for (const auto& [name, fallback] : {std::pair("weight", "1"), {"label", ""}, {"kind", ""}}) {
      if (!records_.edges.is_set(name)) {
        records_.edges.set(name, edge.attribute(name).as_string(fallback));
      }
    }
    const std::string_view type =
        edge.attribute("type").as_string(graph_.attribute("defaultedgetype").value());
    if (type == "directed") {
      records_.mark_directed();
    } else {
      records_.mark_two_way();
    }
  }

  pugi::xml_node graph_;
  const LineStarts& lines_;
  Records& records_;
  Declarations of_nodes_;
  Declarations of_edges_;
  std::vector<pugi::xml_node> edge_groups_;
};

class Gexf final : public RecordSource {
  bool yields_its_name() const override { return true; }

  int recognizes(const DataFile& file, std::string_view head) const override {
    if (trim(head).starts_with('<') && head.find("<gexf") != std::string_view::npos) {
      return kByKeywords;
    }
    return file.extension() == ".gexf" ? kByExtension : 0;
  }

  void parse(const DataFile& file, const std::vector<DataFile>& /*others*/, Records& records,
             GraphSink& sink) const override {
    const std::string text = file.text();
    const LineStarts lines(text);
    pugi::xml_document xml;
    if (const auto result =
            xml.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
        !result) {
      records.fail(
          lines.line_at(result.offset),
          std::string("not valid XML: ") + result.description() + "; is the file cut short?");
    }
    for (const pugi::xml_node graph : xml.child("gexf").children("graph")) {
      GexfGraph(graph, lines, records).read();
      if (graph.attribute("mode").value() == std::string_view("dynamic")) {
        sink.warn(file.path() +
                  ": the graph changes with time, and is read as all that it ever holds");
      }
    }
  }
};

GROMLET_COMPONENT(Gexf, "gexf", "Reads GEXF, as Gephi and networkx write it.");

}  // namespace
}  // namespace gromlet::formats
