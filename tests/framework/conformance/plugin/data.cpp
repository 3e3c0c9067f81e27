#include <gromlet/interfaces/feature_step.hpp>
#include <gromlet/interfaces/source.hpp>
#include <gromlet/interfaces/writer.hpp>
#include <gromlet/text.hpp>

#include "faulty.hpp"

namespace gromlet::faulty {
namespace {

/// Each line is the weight of a graph's one edge.
class Weights final : public Faulty<Source> {
  void declare(Schema& schema) override {
    Faulty::declare(schema);
    schema.parameter("path", path_, "The file.").path().required();
  }

  void read(GraphSink& sink, Context& context) const override {
    const std::string text = read_text(path_);
    for (Lines lines(text); const auto line = lines.next();) {
      const auto weight = has("damaged files") ? std::stod(std::string(*line)) : parse_real(*line);
      if (!weight) {
        throw InputError({path_, lines.number()}, "expected a number");
      }
      Graph graph;
      graph.adjacency = Adjacency(2, {{Edge{0, 1, *weight + noise(&context)}}});
      graph.mass = {1, 1 - when("usable graphs", 2)};
      if (!sink.add(graph) && !has("stops when told")) {
        return;
      }
    }
  }
  int claims(const std::string& path) const override { return path.ends_with(".weights") ? 90 : 0; }
  bool finds_by_name() const override { return has("has a name"); }

  std::string path_;
};

class Greedy final : public Source {
  void declare(Schema& schema) override {
    schema.parameter("path", path_, "The file.").path().required();
  }
  void read(GraphSink& /*sink*/, Context& /*context*/) const override {}
  int claims(const std::string& /*path*/) const override { return 1; }

  std::string path_;
};

class Lossy final : public Faulty<Writer> {
  void declare(Schema& schema) override {
    Faulty::declare(schema);
    schema.slot("inner", inner_, "graphml", "Does the work.");
  }

  bool loses(const std::string& what) const { return has("reads back " + what); }

  void damage(Graph& graph) const {
    std::vector<Edge> edges = graph.adjacency.edges();
    for (Edge& edge : edges) {
      edge.weight = loses("weights") || has("warns of weights") ? 1 : edge.weight;
    }
    const bool drops_node =
        loses("isolated nodes") && graph.adjacency.degree(graph.nodes() - 1) == 0;
    graph.adjacency = Adjacency(graph.nodes() - (drops_node ? 1 : 0),
                                std::span(edges).subspan(loses("edges") ? 1 : 0));
    for (double& value : graph.attributes.values()) {
      value = loses("attributes") ? static_cast<float>(value) : value;
    }
    graph.labels.resize(loses("labels") ? 0 : graph.labels.size());
    graph.mass.resize(loses("masses") ? 0 : graph.mass.size());
    if (loses("classes") || (loses("awkward text") && graph.graph_class > "9")) {
      graph.graph_class = "0";
    }
    graph.id += loses("ids") ? "x" : "";
    graph.split = loses("splits") ? "" : graph.split;
  }

  void write(const GraphStream& graphs, const std::string& name, Outputs& outputs,
             Context& context) const override {
    std::vector<Graph> copies(graphs.all().begin(), graphs.all().end());
    for (Graph& graph : copies) {
      damage(graph);
    }
    if (const double error = noise(&context); error != 0) {
      copies[0].graph_class = format_real(error);
    }
    if (has("warns of weights")) {
      context.warn("no weights here");
    }
    inner_->write(GraphSpan(copies), name, outputs, context);
  }
  std::string extension() const override { return has("extension") ? "xml" : ".xml"; }

  Slot<Writer> inner_;
};

class Constant final : public Faulty<FeatureStep> {
  Archive fit(const GraphStream& /*graphs*/, Context& context) const override {
    Archive fitted;
    fitted.put_vector("value", {{1 + noise(&context)}});
    kept_ = 1;
    return fitted;
  }

  Transform transform(const Archive& fitted) const override {
    return
        [this, value = fitted.vector("value", 1)[0] + when("save and load", kept_)](Graph& graph) {
          graph.features.append_dense(Matrix(
              graph.nodes(), 1 + when("well-formed columns", graph.nodes()), value + noise()));
          if (has("changes only the features")) {
            graph.labels.clear();
          }
        };
  }

  mutable std::atomic<int> kept_ = 0;
};

GROMLET_COMPONENT(Weights, "faulty-source", "Reads a weight from each line.");
GROMLET_COMPONENT(Greedy, "greedy", "Claims every file.");
GROMLET_COMPONENT(Lossy, "faulty-writer", "Wraps a writer.");
GROMLET_COMPONENT(Constant, "faulty-features", "A column of ones.");

}  // namespace
}  // namespace gromlet::faulty
