// GraphML, as networkx, igraph, Gephi and yEd write it.

#include <algorithm>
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

struct Key {
  std::string name;
  std::string domain;
  bool is_boolean = false;
  std::string fallback = {};
};

class Document {
 public:
  Document(const std::string& text, Records& records) : records_(records) {
    for (Lines lines(text); const auto line = lines.next();) {
      line_starts_.push_back(line->data() - text.data());
    }
    const pugi::xml_parse_result result =
        xml_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) {
      records_.fail(line_at(result.offset), std::string("not valid XML: ") + result.description() +
                                                "; is the file cut short?");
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
  long line_at(std::ptrdiff_t offset) const {
    return std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin();
  }
  long line_of(pugi::xml_node element) const { return line_at(element.offset_debug()); }

  static std::string value_of(pugi::xml_node element, const Key& key) {
    std::string text;
    for (const pugi::xml_node part : element) {
      text += part.value();
    }
    text = trim(text);
    if (key.is_boolean && !text.empty()) {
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
          std::string_view(element.attribute("attr.type").value()) == "boolean"};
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

  /// The nodes of nested graphs join the outer one. Edges wait, since they may come first.
  void read_nodes(pugi::xml_node graph, int depth, std::vector<pugi::xml_node>& edges) {
    if (depth > kDeepestNesting) {
      records_.fail(line_of(graph), too_deep());
    }
    for (const pugi::xml_node element : graph) {
      if (tag_of(element) == "node") {
        records_.add_node(element.attribute("id").value(), line_of(element));
        read_data(element, records_.nodes);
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
  std::vector<std::ptrdiff_t> line_starts_;
  pugi::xml_document xml_;
  std::unordered_map<std::string, Key> keys_;
  std::vector<const Key*> with_fallback_;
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
             GraphSink& /*sink*/) const override {
    Document(file.text(), records).read();
  }
};

GROMLET_COMPONENT(GraphMl, "graphml",
                  "Reads GraphML, as networkx, igraph, Gephi and yEd write it.");

}  // namespace
}  // namespace gromlet::formats
