#include <fmt/core.h>

#include <cmath>
#include <gromlet/data_outline.hpp>
#include <gromlet/interfaces/dictionary.hpp>
#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/text.hpp>
#include <map>

#include "clustering.hpp"
#include "flaws.hpp"

namespace gromlet::cluster {
namespace {

/// `node` counts through all the graphs.
std::string node_name(std::span<const Graph> graphs, Index node) {
  auto graph = graphs.begin();
  for (; node >= graph->nodes(); ++graph) {
    node -= graph->nodes();
  }
  return fmt::format("node {} of graph {}", in_quotes(graph->node_id(node)), in_quotes(graph->id));
}

class ClusterNodes final : public Clustering {
 public:
  void declare(Schema& schema) override {
    Clustering::declare(schema);
    schema
        .parameter("label_column", label_column_,
                   "The column of node labels to score against, from 0.")
        .at_least(0);
  }

  std::optional<std::string> refuses(const Component& method) const override {
    const MethodAbilities can = method.abilities();
    if (can.embeds_nodes) {
      return std::nullopt;
    }
    if (can.gives_distances()) {
      return "a distance embeds no nodes";
    }
    return can.gives_kernel() ? "this kernel embeds no nodes" : "this method embeds no nodes";
  }

  void check_data(const DataOutline& data) const override {
    cluster_count(node_labels(data.graphs.all()));
  }

  Value run(Job& job) const override {
    const auto graphs = job.plain_graphs();
    const Truth truth = node_labels(graphs);
    const Index count = cluster_count(truth);
    const std::vector<int> found = find_clusters(node_rows(job), count, job.context());

    CsvWriter file(job.outputs(), "node_clusters.csv", {"graph", "node", "cluster", "label"});
    auto cluster = found.begin();
    for (const Graph& graph : graphs) {
      for (Index node = 0; node < graph.nodes(); ++node) {
        file.text(graph.id).text(graph.node_id(node)).text(std::to_string(*cluster++));
        file.text(graph.labels.empty() ? "" : graph.labels[label_column_][node]).end_row();
      }
    }
    file.commit();

    Value metrics = cluster_metrics(truth, found, count);
    metrics.set("nodes", found.size());
    warn_of_flaws(
        metrics, truth, found, [&](Index node) { return node_name(graphs, node); }, job.context());
    if (truth.count > 1 && job.graphs().all().front().features.indicator_columns > 0) {
      job.context().warn(
          "the features have one-hot columns; if they hold the node labels that the clusters are "
          "scored against, the scores are too high: set 'features' without them");
    }
    return metrics;
  }

 private:
  Truth node_labels(std::span<const Graph> graphs) const {
    const Index columns = std::ssize(graphs.front().labels);
    if (label_column_ > 0 && label_column_ >= columns) {
      throw InputError(
          fmt::format("'label_column' is {} and counts from 0, but the nodes have {} "
                      "label columns",
                      label_column_, columns));
    }
    Truth truth{"nodes", "node labels", 0, {}};
    std::map<std::string, int> numbers;
    for (const Graph& graph : graphs) {
      for (Index node = 0; node < graph.nodes(); ++node) {
        truth.of_item.push_back(
            columns == 0
                ? -1
                : numbers.emplace(graph.labels[label_column_][node], numbers.size()).first->second);
      }
    }
    truth.count = std::ssize(numbers);
    return truth;
  }

  static Representation node_rows(Job& job) {
    Representation nodes;
    nodes.values = job.model().embed_nodes(job.graphs(), job.context());
    if (job.method().abilities().has_atoms) {
      scale_rows_to_one(nodes.values);
    }
    return nodes;
  }

  /// A row of couplings sums to its node's mass, which is smaller in a larger graph.
  static void scale_rows_to_one(Matrix& rows) {
    for (Index node = 0; node < rows.rows(); ++node) {
      double total = 0;
      for (const double value : rows.row(node)) {
        total += std::abs(value);
      }
      for (double& value : rows.row(node)) {
        value /= total > 0 ? total : 1;
      }
    }
  }

  int label_column_ = 0;
};

GROMLET_COMPONENT(ClusterNodes, "cluster-nodes",
                  "Clusters the nodes of all graphs, and scores the clusters against node labels.");

}  // namespace
}  // namespace gromlet::cluster
