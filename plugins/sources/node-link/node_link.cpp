// The node-link JSON of networkx and D3: one graph, a list of graphs, or a graph on each line.

#include <gromlet/formats/record_source.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/text.hpp>

#include "json_parser.hpp"

namespace gromlet::formats {
namespace {

using Kind = Tree::Kind;

const std::vector<Tree>& items_of(const Tree& list, const Records& records) {
  if (list.kind != Kind::kList) {
    records.fail(list.line,
                 in_quotes(list.key) + " must be a list, as networkx's node_link_data writes it");
  }
  return list.children;
}

/// Returns whether the nodes have no ids, so that links may give their positions, as in D3.
bool add_json_nodes(const std::vector<Tree>& nodes, Records& records) {
  const bool lacks_ids =
      !nodes.empty() && nodes[0].kind == Kind::kMap && nodes[0].find("id") == nullptr;
  const bool has_names = lacks_ids && nodes[0].find("name") != nullptr;
  for (const Tree& node : nodes) {
    const char* id = has_names ? "name" : "id";
    if (node.kind != Kind::kMap) {
      records.add_node(node.spelled(), node.line);
      continue;
    }
    records.add_node(
        lacks_ids && !has_names ? std::to_string(&node - nodes.data()) : node.spelled(id),
        node.line);
    set_fields(node, records.nodes, {id});
  }
  return lacks_ids;
}

void add_json_link(const Tree& link, bool by_position, Records& records) {
  if (link.kind == Kind::kList && (link.children.size() == 2 || link.children.size() == 3)) {
    records.add_edge(link.children[0].spelled(), link.children[1].spelled(), link.line);
    if (const Tree& last = link.children.back(); last.kind == Kind::kMap) {
      set_fields(last, records.edges);
    } else if (link.children.size() == 3) {
      records.edges.set("weight", last.spelled());
    }
    return;
  }
  const bool says_from = link.find("source") == nullptr;
  const char* source = says_from ? "from" : "source";
  const char* target = says_from ? "to" : "target";
  const std::string from = link.spelled(source);
  const std::string to = link.spelled(target);
  const auto first = parse_integer(from);
  const auto second = parse_integer(to);
  if (by_position && first && second && !(records.find_node(from) && records.find_node(to))) {
    records.add_edge(*first, *second, link.line);
  } else {
    records.add_edge(from, to, link.line);
  }
  set_fields(link, records.edges, {source, target});
}

void add_json_graph(const Tree& graph, const Tree& nodes, Records& records) {
  records.add_graph(graph.line);
  const Tree* own = graph.find("graph");
  if (own != nullptr) {
    set_fields(*own, records.graphs);
  }
  set_fields(graph, records.graphs, {"graph", "nodes", "links", "edges", "directed", "multigraph"});
  const std::string directed = graph.spelled("directed");  // D3 does not say.
  if (directed == "true") {
    records.mark_directed();
  }
  const bool by_position = add_json_nodes(items_of(nodes, records), records);
  const Tree* links = graph.find(graph.find("links") != nullptr ? "links" : "edges");
  if (links == nullptr) {
    records.fail(graph.line,
                 "the graph has no 'links' or 'edges'; give an empty list if it has none");
  }
  for (const Tree& link : items_of(*links, records)) {
    add_json_link(link, by_position, records);
    if (directed == "false") {
      records.mark_two_way();
    }
  }
}

void add_json_graphs(const Tree& value, Records& records) {
  const Tree* list = value.kind == Kind::kList ? &value : value.find("graphs");
  if (const Tree* nodes = value.find("nodes")) {
    add_json_graph(value, *nodes, records);
  } else if (list != nullptr) {
    for (const Tree& item : items_of(*list, records)) {
      add_json_graphs(item, records);
    }
  } else {
    records.fail(
        value.line,
        "expected a graph with 'nodes' and 'links', as networkx's node_link_data writes it");
  }
}

class NodeLink final : public RecordSource {
  int recognizes(const DataFile& file, std::string_view head) const override {
    const auto has = [&](const char* key) { return head.find(key) != head.npos; };
    if ((trim(head).starts_with('{') || trim(head).starts_with('[')) &&
        (has("\"nodes\"") || has("\"links\"") || has("\"edges\"") || has("\"multigraph\""))) {
      return 90;
    }
    const std::string extension = file.extension();
    return extension == ".json" || extension == ".jsonl" || extension == ".ndjson" ? kByExtension
                                                                                   : 0;
  }

  void parse(const DataFile& file, const std::vector<DataFile>& /*others*/, Records& records,
             GraphSink& /*sink*/) const override {
    parse_json_values(file.text(), file.path(),
                      [&](const Tree& value) { add_json_graphs(value, records); });
  }
};

GROMLET_COMPONENT(NodeLink, "node-link",
                  "Reads node-link JSON or JSON Lines, from networkx or D3.");

}  // namespace
}  // namespace gromlet::formats
