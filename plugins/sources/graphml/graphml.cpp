// GraphML, as networkx, igraph, Gephi and yEd write it.

#include <algorithm>
#include <charconv>
#include <gromlet/formats/line_starts.hpp>
#include <gromlet/formats/record_source.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/text.hpp>
#include <pugixml.hpp>

namespace gromlet::formats {
namespace {

/// pugixml keeps the prefix of a namespace.
std::string_view tag_of(pugi::xml_node element) {
  const std::string_view name = element.name();
  return name.substr(name.find(':') + 1);
}

std::vector<pugi::xml_node> children(pugi::xml_node parent, std::string_view tag) {
  std::vector<pugi::xml_node> found;
  std::copy_if(parent.begin(), parent.end(), std::back_inserter(found),
               [&](pugi::xml_node child) { return tag_of(child) == tag; });
  return found;
}

/// graph-tool writes reals as C's %a does: 0x1.8p+0. Its vectors part them with commas.
std::string without_hexadecimals(std::string text) {
  for (std::size_t at = text.find("0x"); at != std::string::npos; at = text.find("0x", at + 1)) {
    double value = 0;
    const char* digits = text.data() + at + 2;
    const auto [end, error] =
        std::from_chars(digits, text.data() + text.size(), value, std::chars_format::hex);
    if (error == std::errc()) {
      text.replace(at, end - digits + 2, format_real(value));
    }
  }
  return text;
}

struct Key {
  std::string name;
  std::string domain;
  std::string type = "string";
  std::string fallback = {};
};

class Document {
 public:
  Document(const std::string& text, Records& records, GraphSink& sink)
      : records_(records), sink_(sink), lines_(text) {
    const pugi::xml_parse_result result =
        xml_.load_buffer(text.data(), text.size(),
                         pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
    if (!result) {
      records_.fail(
          lines_.line_at(result.offset),
          std::string("not valid XML: ") + result.description() + "; is the file cut short?");
    }
  }

  void read() {
    for (const pugi::xml_node root : children(xml_, "graphml")) {
      read_keys(root);
      for (const pugi::xml_node graph : children(root, "graph")) {
        read_graph(graph);
      }
    }
  }

 private:
  long line_of(pugi::xml_node element) const { return lines_.line_at(element.offset_debug()); }

  static std::string value_of(pugi::xml_node element, const Key& key) {
    std::string text;
    for (const pugi::xml_node part : element) {
      text += part.value();
    }
    // Blanks belong to a text, unless they only lay out the file or pad a number.
    const std::string_view bare = trim(text);
    if (key.type == "string" && text.find_first_of("\r\n") == std::string::npos &&
        !parse_real(bare)) {
      return text;
    }
    text = std::string(bare);
    if (key.type.starts_with("vector_") && key.type != "vector_string" && !text.empty()) {
      return "[" + without_hexadecimals(text) + "]";
    }
    if (key.type == "float" || key.type == "double") {
      return without_hexadecimals(text);
    }
    if (key.type == "boolean" && !text.empty()) {
      return text == "1" ? "true" : text == "0" ? "false" : lowercase(text);
    }
    return text;
  }

  void read_keys(pugi::xml_node root) {
    keys_.clear();
    with_fallback_.clear();
    for (const pugi::xml_node element : children(root, "key")) {
      const char* id = element.attribute("id").value();
      Key& key = keys_[id];
      key = {
          element.attribute("attr.name").as_string(element.attribute("yfiles.type").as_string(id)),
          element.attribute("for").as_string("all"),
          element.attribute("attr.type").as_string("string")};
      for (const pugi::xml_node fallback : children(element, "default")) {
        key.fallback = value_of(fallback, key);
      }
      if (!key.fallback.empty()) {
        with_fallback_.push_back(&key);
      }
    }
  }

  /// Returns the names of the fields that the element gives itself.
  std::vector<std::string_view> read_data(pugi::xml_node element, FieldTable& table) {
    std::vector<std::string_view> given;
    for (const pugi::xml_node data : children(element, "data")) {
      const char* id = data.attribute("key").value();
      const Key& key = keys_.try_emplace(id, Key{id, "all"}).first->second;
      given.push_back(key.name);
      if (data.find_child([](auto child) { return child.type() == pugi::node_element; })) {
        table.set(key.name, "XML", Hint::kOnRequest);
      } else {
        table.set(key.name, value_of(data, key));
      }
    }
    for (const Key* key : with_fallback_) {
      if ((key->domain == "all" || key->domain == tag_of(element)) &&
          std::ranges::count(given, key->name) == 0) {
        table.set(key->name, key->fallback);
        given.push_back(key->name);
      }
    }
    return given;
  }

  void add_node(pugi::xml_node element) {
    records_.add_node(element.attribute("id").value(), line_of(element));
    read_data(element, records_.nodes);
  }

  /// yEd's groups are frames around nodes, and no nodes themselves, unless an edge needs one.
  void add_groups_with_edges(const std::vector<pugi::xml_node>& edges) {
    for (const pugi::xml_node edge : edges) {
      for (const char* end : {"source", "target"}) {
        if (auto group = groups_.extract(edge.attribute(end).value())) {
          add_node(group.mapped());
          sink_.warn(records_.nodes.where(records_.nodes.size() - 1)
                         .prefix("the group " + in_quotes(group.key()) +
                                 " has an edge, so it counts as a node"));
        }
      }
    }
    if (!groups_.empty()) {
      sink_.record("ignored nodes", "yEd's groups");
    }
    groups_.clear();
  }

  /// The nodes of nested graphs join the outer one. Edges wait, since they may come first.
  void read_nodes(pugi::xml_node graph, int depth, std::vector<pugi::xml_node>& edges) {
    if (depth > kDeepestNesting) {
      records_.fail(line_of(graph), too_deep());
    }
    for (const pugi::xml_node element : graph) {
      if (tag_of(element) == "node") {
        if (element.attribute("yfiles.foldertype")) {
          groups_[element.attribute("id").value()] = element;
        } else {
          add_node(element);
        }
        for (const pugi::xml_node inner : children(element, "graph")) {
          read_nodes(inner, depth + 1, edges);
        }
      } else if (tag_of(element) == "edge") {
        edges.push_back(element);
      } else if (tag_of(element) == "hyperedge") {
        records_.fail(line_of(element),
                      "hyperedges are not read; replace each with a node, or with edges");
      }
    }
  }

  void read_graph(pugi::xml_node graph) {
    records_.add_graph(line_of(graph));
    if (std::ranges::count(read_data(graph, records_.graphs), "id") == 0) {
      records_.graphs.set("id", graph.attribute("id").value());
    }
    std::vector<pugi::xml_node> edges;
    read_nodes(graph, 0, edges);
    add_groups_with_edges(edges);
    const bool directed = std::string_view(graph.attribute("edgedefault").value()) == "directed";
    for (const pugi::xml_node edge : edges) {
      records_.add_edge(edge.attribute("source").value(), edge.attribute("target").value(),
                        line_of(edge));
      read_data(edge, records_.edges);
      if (edge.attribute("directed").as_bool(directed)) {
        records_.mark_directed();
      } else {
        records_.mark_two_way();
      }
    }
  }

  Records& records_;
  GraphSink& sink_;
  LineStarts lines_;
  pugi::xml_document xml_;
  std::unordered_map<std::string, Key> keys_;
  std::vector<const Key*> with_fallback_;
  std::map<std::string, pugi::xml_node> groups_;
};

class GraphMl final : public RecordSource {
  int recognizes(const DataFile& file, std::string_view head) const override {
    if (trim(head).starts_with('<') &&
        (head.find("<graphml") != head.npos || head.find(":graphml") != head.npos)) {
      return 95;
    }
    return file.extension() == ".graphml" ? kByExtension : 0;
  }

  void parse(const DataFile& file, const std::vector<DataFile>& /*others*/, Records& records,
             GraphSink& sink) const override {
    Document(file.text(), records, sink).read();
  }
};

GROMLET_COMPONENT(GraphMl, "graphml",
                  "Reads GraphML, as networkx, igraph, Gephi and yEd write it.");

}  // namespace
}  // namespace gromlet::formats
