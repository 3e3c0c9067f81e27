// Components that write down what they are shown, in spy.log in the working folder.

#include <cmath>
#include <fstream>
#include <gromlet/interfaces/distance.hpp>
#include <gromlet/interfaces/feature_step.hpp>
#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/interfaces/source.hpp>
#include <gromlet/plugin.hpp>
#include <map>
#include <mutex>

namespace gromlet {
namespace {

void log_line(const std::string& line) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  std::ofstream("spy.log", std::ios::app) << line << '\n';
}

/// "event,id,id?,...", where ? marks a graph without a class.
void log_graphs(std::string event, std::span<const Graph> graphs) {
  for (const Graph& graph : graphs) {
    event += "," + graph.id + (graph.graph_class ? "" : "?");
  }
  log_line(event);
}

class SpyFeatures final : public FeatureStep {
  Archive fit(const GraphStream& graphs, Context& /*context*/) const override {
    log_graphs("features", graphs.all());
    return {};
  }
  Transform transform(const Archive& /*fitted*/) const override {
    return [](Graph& /*graph*/) {};
  }
};

/// The difference in size. With `blind`, every distance is 0.
class SpyDistance final : public Distance {
  struct Size : PreparedGraph {
    Size(Index count, bool is_first) : nodes(count), is_first(is_first) {}
    Index nodes;
    bool is_first;
  };

  void declare(Schema& schema) override {
    schema.parameter("blind", blind_, "Tell nothing.");
    schema.parameter("log_solves", log_solves_, "Log each pair.");
  }
  Prepared prepare(const Graph& graph) const override {
    return std::make_unique<Size>(blind_ ? 0 : graph.nodes(), graph.id == "1");
  }
  Solution between(const PreparedGraph& first, const PreparedGraph& second, Matrix* /*coupling*/,
                   Context& /*context*/) const override {
    if (&first == &second && static_cast<const Size&>(first).is_first) {
      log_line("matrix");
    }
    if (log_solves_) {
      log_line("solve");
    }
    Solution solution;
    solution.value =
        std::abs(static_cast<const Size&>(first).nodes - static_cast<const Size&>(second).nodes);
    return solution;
  }

  bool blind_ = false;
  bool log_solves_ = false;
};

/// 1 for graphs of one kind. The kind is the size, or else the class as far as it was ever shown.
class SpyModel final : public KernelModel {
 public:
  SpyModel(std::span<const Graph> graphs, bool memorize)
      : graphs_(graphs.begin(), graphs.end()), memorize_(memorize) {
    for (const Graph& graph : graphs) {
      shown_[graph.id] = graph.graph_class;
    }
  }

  Index training_size() const override { return std::ssize(graphs_); }
  Archive save() const override { return {}; }
  Matrix rows(std::span<const Graph> graphs, Context& /*context*/) const override {
    Matrix values(std::ssize(graphs), std::ssize(graphs_));
    for (Index i = 0; i < values.rows(); ++i) {
      for (Index j = 0; j < values.columns(); ++j) {
        values(i, j) = kind_of(graphs[i]) == kind_of(graphs_[j]) ? 1 : 0;
      }
    }
    return values;
  }

 private:
  std::string kind_of(const Graph& graph) const {
    if (!memorize_) {
      return std::to_string(graph.nodes());
    }
    const auto found = shown_.find(graph.id);
    return (found != shown_.end() && found->second ? found->second : graph.graph_class)
        .value_or("");
  }

  std::vector<Graph> graphs_;
  bool memorize_;
  std::map<std::string, std::optional<std::string>> shown_;
};

class SpyKernel final : public GraphKernel {
  void declare(Schema& schema) override {
    schema.parameter("memorize", memorize_, "Learn the classes by heart.");
  }
  bool supervised() const override { return memorize_; }
  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& /*context*/) const override {
    log_graphs("fit", graphs.all());
    return std::make_unique<SpyModel>(graphs.all(), memorize_);
  }
  std::unique_ptr<Model> load(const Archive& /*saved*/) const override { return nullptr; }

  bool memorize_ = false;
};

/// Paths, with a list for each of their properties. Shorter lists repeat.
class Paths final : public Source {
  void declare(Schema& schema) override {
    schema.parameter("graphs", graphs_, "How many.");
    schema.parameter("nodes", nodes_, "Their sizes.");
    schema.parameter("classes", classes_, "Their classes; - for none.");
    schema.parameter("splits", splits_, "Their splits; - for none.");
  }

  void read(GraphSink& sink, Context& /*context*/) const override {
    for (int i = 0; i < graphs_; ++i) {
      const int nodes = nodes_[i % nodes_.size()];
      // Numbered from another node each time, so that copies are not equal as they stand.
      std::vector<Edge> edges;
      for (int step = 1; step < nodes; ++step) {
        edges.push_back({(i + step - 1) % nodes, (i + step) % nodes});
      }
      Graph graph;
      graph.adjacency = Adjacency(nodes, edges);
      // The first two graphs have a label of their own, which sorts before the common one.
      graph.labels = {std::vector<std::string>(nodes, i < 2 ? std::to_string(i) : "x")};
      if (const std::string& name = classes_[i % classes_.size()]; name != "-") {
        graph.graph_class = name;
      }
      const std::string& split = splits_[i % splits_.size()];
      graph.split = split == "-" ? "" : split;
      sink.add(std::move(graph));
    }
  }

  int graphs_ = 24;
  std::vector<int> nodes_ = {3, 8};
  std::vector<std::string> classes_ = {"short", "long"};
  std::vector<std::string> splits_ = {"-"};
};

GROMLET_COMPONENT(SpyFeatures, "spy-features", "Logs what it is fitted on.");
GROMLET_COMPONENT(SpyDistance, "spy-distance", "Logs each matrix.");
GROMLET_COMPONENT(SpyKernel, "spy-kernel", "Logs what it is fitted on.");
GROMLET_COMPONENT(Paths, "paths", "Paths with given classes and splits.");

}  // namespace
}  // namespace gromlet
