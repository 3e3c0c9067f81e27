// A stranger's plugin: graphs with markup for names, and a task that draws.

#include <gromlet/figures.hpp>
#include <gromlet/interfaces/source.hpp>
#include <gromlet/interfaces/task.hpp>
#include <gromlet/plugin.hpp>

namespace gromlet {
namespace {

class MarkupGraphs final : public Source {
 public:
  void read(GraphSink& sink, Context& /*context*/) const override {
    sink.warn("<img src=warning>");
    for (int number = 0; number < 8; ++number) {
      Graph graph;
      graph.id = "</title><img src=id" + std::to_string(number) + ">\x01\xFF";
      graph.graph_class = number % 2 == 0 ? "\"><img src=c>" : "]]>&amp;é";
      std::vector<Edge> edges;
      graph.labels.emplace_back();
      for (int node = 0; node < 3 + number; ++node) {
        edges.push_back({node, number % 2 == 0 ? 0 : node / 2});
        graph.labels[0].emplace_back("<img src=label>");
        graph.node_ids.push_back("<img src=" + std::to_string(node) + ">");
      }
      graph.adjacency = Adjacency(3 + number, edges);
      sink.add(std::move(graph));
    }
  }
};

class Sketch final : public Task {
 public:
  void declare(Schema& schema) override {
    schema.parameter("flaw", flaw_, "What goes wrong.").one_of({"none", "figure", "task"});
  }
  std::optional<std::string> refuses(const Component& /*method*/) const override { return {}; }

  Value run(Job& job) const override {
    if (flaw_ == "task") {
      throw InputError("the pencil broke");
    }
    const auto returned = std::make_shared<bool>(false);
    if (flaw_ == "figure") {
      job.outputs().add_figure([] {
        return Figure{.name = "flawed", .panels = {{GraphDrawing{2, {{0, 5}}}}}};
      });
    }
    for (int copy = 0; copy < 2; ++copy) {
      job.outputs().add_figure([&job, returned] {
        return Figure{"../first",
                      "<img src=title>",
                      *returned ? "Made after the task." : "Made during the task.",
                      {panel_of(job.graphs().all().front())}};
      });
    }
    *returned = true;
    return Value::map(
        {{"<img src=metric>", "<img src=value>"}, {"skill", 0.75}, {"skill_chance", 0.25}});
  }

 private:
  std::string flaw_ = "none";
};

GROMLET_COMPONENT(MarkupGraphs, "markup-graphs", "Graphs whose names look like HTML.");
GROMLET_COMPONENT(Sketch, "sketch", "Draws the first graph.");

}  // namespace
}  // namespace gromlet
