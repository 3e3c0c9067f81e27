// The node-link JSON of networkx and D3: one graph, a list of graphs, or a graph on each line.

#include <gromlet/formats/record_source.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/text.hpp>

#include "edge_index.hpp"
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

/// What links give of their nodes. D3's may give either, where its nodes have no ids.
enum class Ends { kIds, kPositions, kEither };

/// networkx 1 gave positions although its nodes had ids, and most of its versions wrote the
/// graph's fields as a list.
bool gives_positions(const Tree& graph, const std::vector<Tree>& links, const Records& records) {
  const Tree* own = graph.find("graph");
  bool has_sign = own != nullptr && own->kind == Kind::kList;
  for (const Tree& link : links) {
    for (const char* end : {"source", "target"}) {
      const std::string id = link.spelled(end);
      const long position = parse_integer(id).value_or(-1);
      if (position < 0 || position >= records.shapes.back().nodes) {
        return false;
      }
      has_sign = has_sign || !records.find_node(id);
    }
  }
  return has_sign && !links.empty();
}

void add_json_link(const Tree& link, Ends ends, Records& records) {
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
  if (first && second &&
      (ends == Ends::kPositions ||
       (ends == Ends::kEither && !(records.find_node(from) && records.find_node(to))))) {
    records.add_edge(*first, *second, link.line);
  } else {
    records.add_edge(from, to, link.line);
  }
  set_fields(link, records.edges, {source, target});
}

/// `setting` is the parameter `ends`.
void add_json_graph(const Tree& graph, const Tree& nodes, const std::string& setting,
                    Records& records, GraphSink& sink) {
  records.add_graph(graph.line);
  const Tree* own = graph.find("graph");
  if (own != nullptr && own->kind == Kind::kList) {
    for (const Tree& pair : own->children) {
      if (pair.children.size() == 2) {
        records.graphs.set(pair.children[0].spelled(), pair.children[1].spelled());
      }
    }
  } else if (own != nullptr) {
    set_fields(*own, records.graphs);
  }
  set_fields(graph, records.graphs, {"graph", "nodes", "links", "edges", "directed", "multigraph"});
  const std::string directed = graph.spelled("directed");  // D3 does not say.
  if (directed == "true") {
    records.mark_directed();
  }
  const bool lacks_ids = add_json_nodes(items_of(nodes, records), records);
  const Tree* links = graph.find(graph.find("links") != nullptr ? "links" : "edges");
  if (links == nullptr) {
    records.fail(graph.line,
                 "the graph has no 'links' or 'edges'; give an empty list if it has none");
  }
  Ends ends = setting == "positions" ? Ends::kPositions : Ends::kIds;
  if (setting == "auto" && lacks_ids) {
    ends = Ends::kEither;
  } else if (setting == "auto" && gives_positions(graph, items_of(*links, records), records)) {
    ends = Ends::kPositions;
    sink.warn(records.graphs.where(records.graphs.size() - 1).file +
              ": links are read as the nodes' positions, as old networkx wrote them; set 'ends' to "
              "positions or ids");
  }
  for (const Tree& link : items_of(*links, records)) {
    add_json_link(link, ends, records);
    if (directed == "false") {
      records.mark_two_way();
    }
  }
}

void add_json_graphs(const Tree& value, const std::string& ends, Records& records,
                     GraphSink& sink) {
  const Tree* list = value.kind == Kind::kList ? &value : value.find("graphs");
  if (const Tree* nodes = value.find("nodes")) {
    add_json_graph(value, *nodes, ends, records, sink);
  } else if (const Tree* edge_index = value.find("edge_index")) {
    add_edge_index_graph(value, *edge_index, records);
  } else if (list != nullptr) {
    for (const Tree& item : items_of(*list, records)) {
      add_json_graphs(item, ends, records, sink);
    }
  } else {
    records.fail(value.line,
                 "expected a graph with 'nodes' and 'links', as networkx's node_link_data writes "
                 "it, or with 'edge_index'");
  }
}

class NodeLink final : public RecordSource {
  void declare(Schema& schema) override {
    RecordSource::declare(schema);
    schema.parameter("ends", ends_, "What links give of their nodes.")
        .one_of({"auto", "ids", "positions"});
  }

  int recognizes(const DataFile& file, std::string_view head) const override {
    const auto has = [&](const char* key) { return head.find(key) != head.npos; };
    if ((trim(head).starts_with('{') || trim(head).starts_with('[')) &&
        (has("\"nodes\"") || has("\"links\"") || has("\"edges\"") || has("\"multigraph\"") ||
         has("\"edge_index\""))) {
      return 90;
    }
    const std::string extension = file.extension();
    return extension == ".json" || extension == ".jsonl" || extension == ".ndjson" ? kByExtension
                                                                                   : 0;
  }

  void parse(const DataFile& file, const std::vector<DataFile>& /*others*/, Records& records,
             GraphSink& sink) const override {
    parse_json_values(file.text(), file.path(),
                      [&](const Tree& value) { add_json_graphs(value, ends_, records, sink); });
  }

  void finish(const std::vector<DataFile>& /*others*/, Records& records,
              GraphSink& /*sink*/) const override {
    settle_tensors(records);
  }

  std::string ends_ = "auto";
};

GROMLET_COMPONENT(NodeLink, "node-link",
                  "Reads node-link JSON or JSON Lines, from networkx, D3 or Hugging Face.");

}  // namespace
}  // namespace gromlet::formats
