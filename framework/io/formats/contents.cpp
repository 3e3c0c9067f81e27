#include <algorithm>
#include <gromlet/formats/contents.hpp>
#include <gromlet/graph_details.hpp>

namespace gromlet::formats {
namespace {

void name_columns(std::vector<std::string>& names, const std::string& stem, Index count) {
  while (std::ssize(names) < count) {
    names.push_back(count == 1 ? stem : stem + "_" + std::to_string(names.size() + 1));
  }
}

}  // namespace

Contents::Contents(const GraphStream& graphs) {
  graphs.for_each([&](const Graph& graph) {
    name_columns(labels, "node_label", std::ssize(graph.labels));
    name_columns(attributes, "attribute", graph.attributes.columns());
    weights = weights || graph.adjacency.weighted();
    masses = masses || !graph.mass.empty();
    classes = classes || graph.graph_class;
    splits = splits || !graph.split.empty();
    if (!graph.details) {
      return;
    }
    parts = parts | graph.parts();
    if (const auto& table = graph.details->edge_table) {
      name_columns(edge_labels, "edge_label", std::ssize(table->labels));
      name_columns(edge_attributes, "edge_attribute", table->attributes.columns());
      weights = weights || std::ranges::any_of(table->edges,
                                               [](const Edge& edge) { return edge.weight != 1; });
    }
    for (const GraphResponse& response : graph.details->responses) {
      if (std::ranges::count(responses, response.name) == 0) {
        responses.push_back(response.name);
      }
    }
  });
}

std::string Contents::field_of_response(const std::string& name) {
  return name == "class" || name == "id" || name == "split" ? "response_" + name : name;
}

}  // namespace gromlet::formats
