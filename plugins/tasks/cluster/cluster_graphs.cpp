#include <fmt/core.h>

#include <gromlet/interfaces/dictionary.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/text.hpp>
#include <gromlet/toolkit/classes.hpp>
#include <gromlet/toolkit/pooling.hpp>
#include <gromlet/toolkit/representation.hpp>

#include "clustering.hpp"
#include "flaws.hpp"

namespace gromlet::cluster {
namespace {

/// Embeddings are otherwise compared by their angles, which suits posteriors and not much else.
std::shared_ptr<const Representation> items_of(Job& job) {
  constexpr Index kMostCompared = 5000;
  std::shared_ptr<const Representation> items = represent(job);
  if (!job.method().abilities().columns_share_a_unit || items->values.rows() > kMostCompared) {
    return items;
  }
  Matrix distances = euclidean_distances(items->values);
  for (double& distance : distances.values()) {
    distance *= distance;
  }
  return std::make_shared<Representation>(
      Representation{Representation::Kind::kDistance, std::move(distances)});
}

class ClusterGraphs final : public Clustering {
 public:
  std::optional<std::string> refuses(const Component& /*method*/) const override {
    return std::nullopt;
  }

  void check_job(const Component& method, const DataOutline& data) const override {
    const Classes classes(data.graphs);
    cluster_count(truth_of(classes));
    if (!method.abilities().gives_embedding()) {
      // The method's matrix and the affinities; a kernel of distances keeps those too.
      const double matrices = method.abilities().is_kernel_of_distance() ? 3 : 2;
      const Index graphs = data.graphs.size();
      require_memory(matrices * sizeof(double) * graphs * graphs,
                     fmt::format("clustering {} graphs by their matrix", graphs),
                     "keep fewer graphs with data.limit, or use a dictionary");
    }
    require_pairs_fit(method, data);
  }

  Value run(Job& job) const override {
    const auto graphs = job.plain_graphs();
    const Classes classes(graphs);
    const Truth truth = truth_of(classes);
    if (classes.real_valued()) {
      job.context().warn("the classes look like real-valued targets, so clusters are not scored");
    }
    const Index count = cluster_count(truth);
    const std::vector<int> found = find_clusters(*items_of(job), count, job.context());

    CsvWriter file(job.outputs(), "clusters.csv", {"graph", "cluster", "class"});
    for (std::size_t i = 0; i < graphs.size(); ++i) {
      file.text(graphs[i].id).text(std::to_string(found[i]));
      file.text(graphs[i].graph_class.value_or("")).end_row();
    }
    file.commit();

    Value metrics = cluster_metrics(truth, found, count);
    warn_of_flaws(
        metrics, truth, found, [&](Index graph) { return "graph " + in_quotes(graphs[graph].id); },
        job.context());
    if (truth.count > 1 && (is_supervised(job.method()) || job.candidates().size() > 1)) {
      job.context().warn(
          "a method was fitted or tuned on the classes that its clusters are scored against, so "
          "those scores are too high");
      metrics.set("saw_classes", true);
    }
    return metrics;
  }

 private:
  Truth truth_of(const Classes& classes) const {
    if (classes.real_valued() && count_is_automatic()) {
      throw InputError(
          "the classes look like real-valued targets, so they give no number of clusters; set "
          "'clusters'");
    }
    return {"graphs", "classes", classes.real_valued() ? 0 : classes.count(), classes.of_graph};
  }
};

GROMLET_COMPONENT(ClusterGraphs, "cluster",
                  "Clusters the graphs, and scores the clusters against their classes.");

}  // namespace
}  // namespace gromlet::cluster
