#include <gromlet/formats/contents.hpp>
#include <gromlet/graph_details.hpp>
#include <gromlet/interfaces/writer.hpp>
#include <gromlet/plugin.hpp>
#include <nlohmann/json.hpp>

namespace gromlet {
namespace {

using Json = nlohmann::json;

Json id_of(const Graph& graph, Index node) {
  return graph.node_ids.empty() ? Json(graph.first_node_id + node) : Json(graph.node_ids[node]);
}

/// As a list, unless the matrix is empty.
void set_row(Json& item, const char* field, const Matrix& matrix, Index row) {
  for (Index column = 0; column < matrix.columns(); ++column) {
    item[field].push_back(matrix(row, column));
  }
}

Json links_of(const Graph& graph, const formats::Contents& contents) {
  const EdgeTable table = graph.edge_table();
  Json links = Json::array();
  for (Index index = 0; index < std::ssize(table.edges); ++index) {
    const auto& [from, to, weight] = table.edges[index];
    Json& item = links.emplace_back();
    item["source"] = id_of(graph, from);
    item["target"] = id_of(graph, to);
    if (contents.weights) {
      item["weight"] = weight;
    }
    for (std::size_t column = 0; column < table.labels.size(); ++column) {
      item[contents.edge_labels[column]] = table.labels[column][index];
    }
    set_row(item, "edge_attributes", table.attributes, index);
  }
  return links;
}

Json json_for(const Graph& graph, const formats::Contents& contents, const std::string& edge_key) {
  const GraphDetails none;
  const GraphDetails& details = graph.details ? *graph.details : none;
  Json json;
  json["directed"] = graph.parts().arcs;
  json["multigraph"] = false;
  for (const auto& [name, value] : details.responses) {
    json["graph"][formats::Contents::field_of_response(name)] = value;
  }
  json["graph"]["id"] = graph.id;
  if (graph.graph_class) {
    json["graph"]["class"] = *graph.graph_class;
  }
  if (!graph.split.empty()) {
    json["graph"]["split"] = graph.split;
  }
  Json& nodes = json["nodes"] = Json::array();
  for (Index node = 0; node < graph.nodes(); ++node) {
    Json& item = nodes.emplace_back();
    item["id"] = id_of(graph, node);
    for (std::size_t column = 0; column < graph.labels.size(); ++column) {
      item[contents.labels[column]] = graph.labels[column][node];
    }
    set_row(item, "attributes", graph.attributes, node);
    set_row(item, formats::Contents::kStructureField, details.structure, node);
    set_row(item, formats::Contents::kCoordinatesField, details.coordinates, node);
    if (contents.masses) {
      item["mass"] = graph.mass.empty() ? 1 : graph.mass[node];
    }
  }
  json[edge_key] = links_of(graph, contents);
  return json;
}

class NodeLinkWriter final : public Writer {
 public:
  void declare(Schema& schema) override {
    schema
        .parameter(
            "key", edge_key_,
            "What the list of edges is called. Current networkx looks for edges, and D3 for links.")
        .one_of({"links", "edges"});
  }

  void write(const GraphStream& graphs, const std::string& name, Outputs& outputs,
             Context& context) const override {
    const formats::Contents contents(graphs);
    const bool as_list =
        graphs.size() != 1 && !name.ends_with(".jsonl") && !name.ends_with(".ndjson");
    const auto file = outputs.open(name);
    file->write(as_list ? "[\n" : "");
    Index left = graphs.size();
    graphs.for_each([&](const Graph& graph) {
      context.check_interrupt();
      file->write(json_for(graph, contents, edge_key_)
                      .dump(-1, ' ', false, Json::error_handler_t::replace));
      file->write(--left > 0 && as_list ? ",\n" : "\n");
    });
    file->write(as_list ? "]\n" : "");
    file->commit();
  }

  std::string extension() const override { return ".json"; }

 private:
  std::string edge_key_ = "links";
};

GROMLET_COMPONENT(NodeLinkWriter, "node-link",
                  "Writes node-link JSON; JSON Lines if the name ends in .jsonl.");

}  // namespace
}  // namespace gromlet
