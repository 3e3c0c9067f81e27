// The Graph Modelling Language (Himsolt, 1997).

#include <algorithm>
#include <gromlet/formats/record_source.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/text.hpp>
#include <unordered_set>

#include "gml_parser.hpp"

namespace gromlet::formats {
namespace {

bool is_block(const Tree& tree, std::string_view key) {
  return tree.kind == Tree::Kind::kMap && lowercase(tree.key) == key;
}

void add_gml_graph(Tree& graph, Records& records) {
  records.add_graph(graph.line);
  const bool is_directed = graph.spelled("directed") == "1" || graph.spelled("directed") == "true";
  if (is_directed) {
    records.mark_directed();
  }
  std::unordered_set<std::string> ends;
  const auto is_group = [](const Tree& node) { return node.spelled("isGroup") == "1"; };
  if (std::ranges::any_of(graph.children, is_group)) {
    for (const Tree& edge : graph.children) {
      ends.insert({edge.spelled("source"), edge.spelled("target")});
    }
  }
  for (const Tree& node : graph.children) {
    // yEd's groups are frames around nodes, and no nodes themselves, unless an edge needs one.
    if (is_block(node, "node") && (!is_group(node) || ends.contains(node.spelled("id")))) {
      records.add_node(node.spelled("id"), node.line);
      set_fields(node, records.nodes, {"id"});
    }
  }
  for (const Tree& edge : graph.children) {
    if (is_block(edge, "edge")) {
      records.add_edge(edge.spelled("source"), edge.spelled("target"), edge.line);
      set_fields(edge, records.edges, {"source", "target"});
      if (!is_directed) {
        records.mark_two_way();
      }
    }
  }
  std::erase_if(graph.children,
                [](auto& each) { return is_block(each, "node") || is_block(each, "edge"); });
  set_fields(graph, records.graphs, {"directed", "multigraph"});
}

class Gml final : public RecordSource {
  int recognizes(const DataFile& file, std::string_view head) const override {
    const std::string lower = lowercase(head);
    for (Lines lines(lower); const auto line = lines.next();) {
      const std::string_view rest =
          trim(std::string_view(lower).substr(line->data() - lower.data()));
      if (rest.starts_with("graph") && trim(rest.substr(5)).starts_with('[')) {
        return 85;
      }
    }
    return file.extension() == ".gml" ? kByExtension : 0;
  }

  void parse(const DataFile& file, const std::vector<DataFile>& /*others*/, Records& records,
             GraphSink& /*sink*/) const override {
    records.ids_are_handles = true;
    Tree root = parse_gml(file.text(), file.path());
    for (Tree& graph : root.children) {
      if (is_block(graph, "graph")) {
        add_gml_graph(graph, records);
      }
    }
  }
};

GROMLET_COMPONENT(Gml, "gml", "Reads the Graph Modelling Language.");

}  // namespace
}  // namespace gromlet::formats
