#include <gromlet/interfaces/writer.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/text.hpp>

namespace {
using namespace gromlet;

std::string to_gml(const Graph& graph) {
  std::string text = "graph [\n";
  for (Index node = 0; node < graph.nodes(); ++node) {
    text += "  node [ id " + std::to_string(node) + " ]\n";
  }
  for (const Edge& edge : graph.adjacency.edges()) {
    text += "  edge [ source " + std::to_string(edge.from) + " target " + std::to_string(edge.to) +
            " weight " + format_real(edge.weight) + " ]\n";
  }
  return text + "]\n";
}

class GmlStructure final : public Writer {
 public:
  void write(const GraphStream& graphs, const std::string& name, Outputs& outputs,
             Context& context) const override {
    context.warn(
        "my-plugin keeps nodes and edges only: no ids, classes, labels, attributes, masses or "
        "splits");
    const auto file = outputs.open(name);
    graphs.for_each([&](const Graph& graph) { file->write(to_gml(graph)); });
    file->commit();  // Only now does the file appear.
  }

  std::string extension() const override { return ".gml"; }
};

GROMLET_COMPONENT(GmlStructure, "my-plugin", "Writes nodes and weighted edges as GML.");

}  // namespace
