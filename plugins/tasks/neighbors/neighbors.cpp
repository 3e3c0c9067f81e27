#include <fmt/core.h>

#include <algorithm>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/classes.hpp>
#include <gromlet/toolkit/representation.hpp>
#include <gromlet/toolkit/scores.hpp>

#include "search.hpp"

namespace gromlet::neighbors {
namespace {

Search search(Job& job, Index count) {
  const MethodAbilities can = job.method().abilities();
  if (can.gives_distances()) {
    const auto known = known_distances(job);
    return search_distances(*can.distance, job.graphs().all(), job.graphs().all(),
                            known ? &known->values : nullptr, count, job.context());
  }
  // A saved kernel goes on to represent(), which refuses it.
  if (can.gives_kernel() && !job.candidate().pretrained()) {
    return search_kernel(KernelModel::of(job.model()), job.graphs(), count, job.context());
  }
  const auto embedded = represent(job);
  return search_embeddings(embedded->values, embedded->values, count, job.context());
}

Search search_for(std::span<const Graph> plain_queries, Job& job, Index count) {
  const std::vector<Graph> queries =
      job.candidate().with_features(plain_queries, job.plain_graphs());
  const MethodAbilities can = job.method().abilities();
  Context& context = job.context();
  if (can.gives_distances()) {
    return search_distances(*can.distance, queries, job.graphs().all(), nullptr, count, context);
  }
  if (can.gives_kernel() && !job.candidate().pretrained()) {
    return search_kernel_for(job.method(), KernelModel::of(job.model()), queries,
                             job.graphs().all(), count, context);
  }
  const auto library = represent(job);
  return search_embeddings(job.model().representation_of(queries, context).values, library->values,
                           count, context);
}

void warn_if_by_chance(const Classes& classes, double agreement, double pairs, Context& context) {
  if (classes.real_valued()) {
    context.warn("the classes look like real-valued targets, so 'class_agreement' means little");
    return;
  }
  const double labeled = std::ssize(classes.labeled);
  double chance = 0;
  for (const int size : classes.sizes) {
    chance += size * (size - 1.0) / (labeled * (labeled - 1));
  }
  // A pair is often listed from both ends.
  if (classes.count() > 1 && !beats_chance(agreement, chance, pairs / 2)) {
    context.warn_of_flaw(
        "the neighbours' classes agree no better than by chance",
        fmt::format("{:.3f} against {:.3f}; {}", agreement, chance, kCureForChance));
  }
}

class Neighbors final : public Task {
 public:
  void declare(Schema& schema) override {
    schema.parameter("count", count_, "How many neighbours to list for each graph.").at_least(1);
    schema.parameter("queries", queries_, "New graphs, for each of which the data is searched.")
        .path();
  }

  std::optional<std::string> refuses(const Component& /*method*/) const override {
    return std::nullopt;
  }

  void check_job(const Component& method, const DataOutline& data) const override {
    if (data.graphs.size() < 2 && queries_.empty()) {
      throw InputError("the data holds one graph, which has no neighbours");
    }
    require_pairs_fit(method, data);
  }

  Value run(Job& job) const override {
    const auto graphs = job.plain_graphs();
    const std::vector<Graph> queries =
        queries_.empty() ? std::vector<Graph>() : job.read_more(queries_);
    const std::span<const Graph> asked = queries_.empty() ? graphs : queries;
    const Index total = std::ssize(asked);
    const Index choices = std::ssize(graphs) - (queries_.empty() ? 1 : 0);
    const Index count = std::min<Index>(count_, choices);
    const Search result = queries_.empty() ? search(job, count) : search_for(queries, job, count);

    CsvWriter file(job.outputs(), "neighbors.csv",
                   {"graph", "rank", "neighbor", "distance", "class", "neighbor_class"});
    double labeled_pairs = 0;
    double agreeing = 0;
    for (Index position = 0; position < total; ++position) {
      const Graph& graph = asked[position];
      Index rank = 0;
      for (const Neighbor& neighbor : result.of_graph[position].found) {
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
                                {"pairs_compared", 1.0 * result.compared / total / choices}});
    if (labeled_pairs > 0) {
      metrics.set("class_agreement", agreeing / labeled_pairs);
    }
    if (labeled_pairs > 0 && queries_.empty()) {
      warn_if_by_chance(Classes(graphs), agreeing / labeled_pairs, labeled_pairs, job.context());
    }
    return metrics;
  }

 private:
  int count_ = 5;
  std::string queries_;
};

GROMLET_COMPONENT(Neighbors, "neighbors", "Lists each graph's nearest graphs.");

}  // namespace
}  // namespace gromlet::neighbors
