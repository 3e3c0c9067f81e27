#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/interfaces/dictionary.hpp>
#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/numerics/classes.hpp>
#include <gromlet/numerics/representation.hpp>
#include <gromlet/numerics/scores.hpp>
#include <gromlet/plugin.hpp>
#include <map>

#include "coordinates.hpp"
#include "k_means.hpp"

namespace gromlet::cluster {
namespace {

constexpr Index kClustersWithoutTruth = 8;
/// Beyond this, labels are names rather than kinds, and k-means would take hours.
constexpr Index kMostAutomaticClusters = 1000;

/// What is known of the items: their kinds, numbered from 0.
struct Truth {
  const char* items = "";
  const char* kinds = "";
  Index count = 0;
  std::vector<int> of_item;  ///< Negative where unknown.
};

class Clustering : public Task {
 public:
  void declare(Schema& schema) override {
    schema
        .parameter("clusters", clusters_,
                   "How many. auto is one per class, or per node label; 8 if there are none.")
        .at_least(1);
    schema
        .parameter("algorithm", algorithm_, "k-means on the affinity's eigenvectors, or directly.")
        .one_of({"spectral", "k-means"});
    schema.parameter("starts", starts_, "Runs of k-means, of which the tightest is kept.")
        .at_least(1);
  }

 protected:
  bool counts_from_truth() const { return !clusters_; }

  Index cluster_count(const Truth& truth) const {
    const Index items = std::ssize(truth.of_item);
    if (clusters_ && *clusters_ > items) {
      throw InputError(fmt::format("{} {} cannot fill {} clusters; lower 'clusters'", items,
                                   truth.items, *clusters_));
    }
    if (clusters_ || truth.count == 0) {
      return clusters_ ? *clusters_ : std::min(items, kClustersWithoutTruth);
    }
    if (truth.count == 1 || truth.count > kMostAutomaticClusters) {
      throw InputError(
          fmt::format("the number of {} is {}, which is no number of clusters to look "
                      "for; set 'clusters'",
                      truth.kinds, truth.count));
    }
    return truth.count;
  }

  std::vector<int> find(const Representation& items, Index count, Context& context) const {
    return k_means(algorithm_ == "spectral" ? spectral_coordinates(items, count)
                                            : euclidean_coordinates(items, count),
                   count, starts_, context);
  }

  static Value scores(const Truth& truth, std::span<const int> found, Index count) {
    std::vector<int> kinds;
    std::vector<int> clusters;
    std::vector<long> sizes(count);
    for (std::size_t i = 0; i < found.size(); ++i) {
      ++sizes[found[i]];
      if (truth.of_item[i] >= 0) {
        kinds.push_back(truth.of_item[i]);
        clusters.push_back(found[i]);
      }
    }
    Value metrics = Value::map();
    if (truth.count > 1) {
      const ClusterScores scored = cluster_scores(contingency(kinds, truth.count, clusters, count));
      metrics = Value::map({{"rand_index", scored.rand_index},
                            {"rand_index_chance", scored.rand_index_chance},
                            {"ari", scored.ari},
                            {"nmi", scored.nmi}});
    }
    metrics.set("clusters", count);
    metrics.set("cluster_sizes", sizes);
    return metrics;
  }

 private:
  std::optional<int> clusters_;
  std::string algorithm_ = "spectral";
  int starts_ = 10;
};

class ClusterGraphs final : public Clustering {
 public:
  std::optional<std::string> refuses(const Component& /*method*/) const override {
    return std::nullopt;
  }

  Value run(Job& job) const override {
    const auto graphs = job.plain_graphs();
    const Classes classes(graphs);
    Truth truth{"graphs", "classes", classes.count(), classes.of_graph};
    if (classes.real_valued()) {
      if (counts_from_truth()) {
        throw InputError(
            "the classes look like real-valued targets, so they give no number of clusters; set "
            "'clusters'");
      }
      job.context().warn("the classes look like real-valued targets, so clusters are not scored");
      truth.count = 0;
    }
    const Index count = cluster_count(truth);
    const std::vector<int> found = find(*represent(job), count, job.context());

    CsvWriter file(job.outputs(), "clusters.csv", {"graph", "cluster", "class"});
    for (std::size_t i = 0; i < graphs.size(); ++i) {
      file.text(graphs[i].id).text(std::to_string(found[i]));
      file.text(graphs[i].graph_class.value_or("")).end_row();
    }
    file.commit();

    Value metrics = scores(truth, found, count);
    if (truth.count > 1 && (is_supervised(job.method()) || job.candidates().size() > 1)) {
      job.context().warn(
          "a method was fitted or tuned on the classes that its clusters are scored against, so "
          "those scores are too high");
      metrics.set("saw_classes", true);
    }
    return metrics;
  }
};

class ClusterNodes final : public Clustering {
 public:
  void declare(Schema& schema) override {
    Clustering::declare(schema);
    schema.parameter("label_column", label_column_, "The column of node labels to score against.")
        .at_least(0);
  }

  std::optional<std::string> refuses(const Component& method) const override {
    if (is<Distance>(method)) {
      return "a distance embeds no nodes";
    }
    if (const auto* kernel = dynamic_cast<const GraphKernel*>(&method);
        kernel != nullptr && !kernel->embeds_nodes()) {
      return "this kernel embeds no nodes";
    }
    return std::nullopt;
  }

  Value run(Job& job) const override {
    const auto graphs = job.plain_graphs();
    const Truth truth = node_labels(graphs);
    const Index count = cluster_count(truth);
    const std::vector<int> found = find(node_rows(job), count, job.context());

    CsvWriter file(job.outputs(), "node_clusters.csv", {"graph", "node", "cluster", "label"});
    auto cluster = found.begin();
    for (const Graph& graph : graphs) {
      for (Index node = 0; node < graph.nodes(); ++node) {
        file.text(graph.id).text(graph.node_id(node)).text(std::to_string(*cluster++));
        file.text(graph.labels.empty() ? "" : graph.labels[label_column_][node]).end_row();
      }
    }
    file.commit();

    Value metrics = scores(truth, found, count);
    metrics.set("nodes", found.size());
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
    const auto* kernel = dynamic_cast<const KernelModel*>(&job.model());
    if (kernel == nullptr) {
      return coupled_node_rows(dynamic_cast<const DictionaryModel&>(job.model()), job);
    }
    Representation nodes;
    nodes.values = kernel->node_embeddings(job.graphs().all(), job.context());
    return nodes;
  }

  /// Each row sums to 1, so that nodes of large and small graphs compare.
  static Representation coupled_node_rows(const DictionaryModel& model, Job& job) {
    Representation nodes;
    const auto add_rows = [&](const Graph& graph, const Encoding& encoding) {
      Matrix rows = model.node_embeddings(graph, encoding);
      for (Index node = 0; node < rows.rows(); ++node) {
        double total = 0;
        for (const double value : rows.row(node)) {
          total += std::abs(value);
        }
        for (double& value : rows.row(node)) {
          value /= total > 0 ? total : 1;
        }
        nodes.values.append_row(rows.row(node));
      }
    };
    model.for_each_encoding(job.graphs(), true, job.context(), add_rows);
    return nodes;
  }

  int label_column_ = 0;
};

GROMLET_COMPONENT(ClusterGraphs, "cluster",
                  "Clusters the graphs, and scores the clusters against their classes.");
GROMLET_COMPONENT(ClusterNodes, "cluster-nodes",
                  "Clusters the nodes of all graphs, and scores the clusters against node labels.");

}  // namespace
}  // namespace gromlet::cluster
