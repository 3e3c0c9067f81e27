#include <gromlet/formats/contents.hpp>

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
  });
}

}  // namespace gromlet::formats
