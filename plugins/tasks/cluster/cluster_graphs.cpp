#include <gromlet/numerics/classes.hpp>
#include <gromlet/numerics/representation.hpp>
#include <gromlet/plugin.hpp>

#include "clustering.hpp"

namespace gromlet::cluster {
namespace {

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
      if (count_is_automatic()) {
        throw InputError(
            "the classes look like real-valued targets, so they give no number of clusters; set "
            "'clusters'");
      }
      job.context().warn("the classes look like real-valued targets, so clusters are not scored");
      truth.count = 0;
    }
    const Index count = cluster_count(truth);
    const std::vector<int> found = find_clusters(*represent(job), count, job.context());

    CsvWriter file(job.outputs(), "clusters.csv", {"graph", "cluster", "class"});
    for (std::size_t i = 0; i < graphs.size(); ++i) {
      file.text(graphs[i].id).text(std::to_string(found[i]));
      file.text(graphs[i].graph_class.value_or("")).end_row();
    }
    file.commit();

    Value metrics = cluster_metrics(truth, found, count);
    if (truth.count > 1 && (is_supervised(job.method()) || job.candidates().size() > 1)) {
      job.context().warn(
          "a method was fitted or tuned on the classes that its clusters are scored against, so "
          "those scores are too high");
      metrics.set("saw_classes", true);
    }
    return metrics;
  }
};

GROMLET_COMPONENT(ClusterGraphs, "cluster",
                  "Clusters the graphs, and scores the clusters against their classes.");

}  // namespace
}  // namespace gromlet::cluster
