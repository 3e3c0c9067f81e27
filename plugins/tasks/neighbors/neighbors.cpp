#include <algorithm>
#include <gromlet/numerics/representation.hpp>
#include <gromlet/plugin.hpp>

#include "search.hpp"

namespace gromlet::neighbors {
namespace {

Search search(Job& job, Index count) {
  if (const auto* distance = dynamic_cast<const Distance*>(&job.method())) {
    const auto known = known_distances(job);
    return search_distances(*distance, job.graphs().all(), known ? &known->values : nullptr, count,
                            job.context());
  }
  // A saved kernel goes on to represent(), which refuses it.
  if (is<GraphKernel>(job.method()) && !job.candidate().pretrained()) {
    return search_kernel(dynamic_cast<const KernelModel&>(job.model()), job.graphs(), count,
                         job.context());
  }
  return search_embeddings(represent(job)->values, count, job.context());
}

class Neighbors final : public Task {
 public:
  void declare(Schema& schema) override {
    schema.parameter("count", count_, "How many neighbours to list for each graph.").at_least(1);
  }

  std::optional<std::string> refuses(const Component& /*method*/) const override {
    return std::nullopt;
  }

  Value run(Job& job) const override {
    const auto graphs = job.plain_graphs();
    const Index total = std::ssize(graphs);
    if (total < 2) {
      throw InputError("the data holds one graph, which has no neighbours");
    }
    const Index count = std::min<Index>(count_, total - 1);
    const Search result = search(job, count);

    CsvWriter file(job.outputs(), "neighbors.csv",
                   {"graph", "rank", "neighbor", "distance", "class", "neighbor_class"});
    double labeled_pairs = 0;
    double agreeing = 0;
    for (Index position = 0; position < total; ++position) {
      const Graph& graph = graphs[position];
      for (Index rank = 0; const Neighbor& neighbor : result.of_graph[position].found) {
        const Graph& other = graphs[neighbor.graph];
        file.text(graph.id).text(std::to_string(++rank)).text(other.id);
        file.number(neighbor.distance).text(graph.graph_class.value_or(""));
        file.text(other.graph_class.value_or("")).end_row();
        if (graph.graph_class && other.graph_class) {
          ++labeled_pairs;
          agreeing += graph.graph_class == other.graph_class ? 1 : 0;
        }
      }
    }
    file.commit();

    Value metrics = Value::map({{"graphs", total},
                                {"neighbors", count},
                                {"pairs_compared", 1.0 * result.compared / total / (total - 1)}});
    if (labeled_pairs > 0) {
      metrics.set("class_agreement", agreeing / labeled_pairs);
    }
    return metrics;
  }

 private:
  int count_ = 5;
};

GROMLET_COMPONENT(Neighbors, "neighbors", "Lists each graph's nearest graphs.");

}  // namespace
}  // namespace gromlet::neighbors
