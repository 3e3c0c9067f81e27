#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <gromlet/figures.hpp>
#include <gromlet/interfaces/dictionary.hpp>
#include <gromlet/interfaces/task.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/reconstruction.hpp>
#include <gromlet/toolkit/scores.hpp>

#include "hidden_links.hpp"

namespace gromlet::links {
namespace {

/// Writes links.csv and averages the graphs' AUCs, each weighted by its hidden edges. Pooling the
/// pairs instead would reward a method for knowing no more than which graphs are dense.
class LinkScores {
 public:
  explicit LinkScores(Outputs& outputs)
      : file_(outputs, "links.csv",
              {"graph", "from", "to", "is_edge", "score", "common_neighbors"}) {}

  void add(const Graph& graph, const HiddenLinks& links, const Matrix& structure,
           double direction) {
    // Absent pairs at 0, hidden edges at 1.
    std::array<std::vector<double>, 2> scores;
    std::array<std::vector<double>, 2> baseline;
    for (const int is_edge : {1, 0}) {
      for (const Edge& pair : is_edge == 1 ? links.hidden : links.absent) {
        const Index common = common_neighbors(graph.adjacency, pair);
        scores[is_edge].push_back(direction * structure(pair.from, pair.to));
        baseline[is_edge].push_back(common);
        file_.text(graph.id).text(graph.node_id(pair.from)).text(graph.node_id(pair.to));
        file_.text(std::to_string(is_edge)).number(scores[is_edge].back());
        file_.text(std::to_string(common)).end_row();
      }
    }
    const Index weight = std::ssize(links.hidden);
    area_ += weight * area_under_roc(scores[1], scores[0]);
    baseline_area_ += weight * area_under_roc(baseline[1], baseline[0]);
    hidden_ += weight;
    ++graphs_;
  }

  Value commit() {
    file_.commit();
    return Value::map({{"auc", area_ / hidden_},
                       {"auc_common_neighbors", baseline_area_ / hidden_},
                       {"hidden_edges", hidden_},
                       {"graphs_tested", graphs_}});
  }

 private:
  CsvWriter file_;
  double area_ = 0;
  double baseline_area_ = 0;
  Index hidden_ = 0;
  Index graphs_ = 0;
};

class PredictLinks final : public Task {
 public:
  void declare(Schema& schema) override {
    schema.parameter("hide", hide_, "The share of each graph's edges to hide.").above(0).below(1);
    schema.parameter("negatives", negatives_, "Pairs without an edge to draw for each hidden edge.")
        .at_least(1);
  }

  std::optional<std::string> refuses(const Component& method) const override {
    if (method.abilities().has_atoms) {
      return std::nullopt;
    }
    return "only a dictionary reconstructs graphs";
  }

  std::vector<DeclaredScore> declared_scores(const Value& /*metrics*/) const override {
    return {{.metric = "auc", .chance = 0.5, .baselines = {"auc_common_neighbors"}}};
  }

  Value run(Job& job) const override {
    Context& context = job.context();
    std::vector<Graph> graphs(job.plain_graphs().begin(), job.plain_graphs().end());
    for (Graph& graph : graphs) {
      graph.keep_parts(
          GraphParts::all().without({.structure = true}));  // It would give links away.
    }
    std::vector<HiddenLinks> links(graphs.size());
    context.parallel_for(std::ssize(graphs), [&](Index i) {
      links[i] = hide_links(graphs[i], hide_, negatives_,
                            Random(mix(mix(context.seed(), "hidden links"), i)));
    });
    if (std::ranges::all_of(links, [](const HiddenLinks& each) { return each.hidden.empty(); })) {
      throw InputError(
          "no graph can be tested: it takes two edges, and a pair of nodes without one");
    }

    // Features such as degrees would give the hidden edges away, so they too come after the hiding.
    const Candidate& candidate = job.candidate();
    graphs = candidate.with_features(graphs, graphs);
    const GraphSpan stream(graphs);
    const std::unique_ptr<Model> fitted = candidate.fit(stream);
    const DictionaryModel& model = DictionaryModel::of(*fitted);
    // Where the structure holds path lengths, the smaller entry is the likelier link.
    const double direction = structure_is_length(model.distance(), graphs.front()) ? -1 : 1;

    LinkScores scores(job.outputs());
    auto tested = links.begin();
    model.for_each_encoding(stream, true, context, [&](const Graph& graph, const Encoding& code) {
      if (!tested->hidden.empty()) {
        scores.add(graph, *tested, reconstruct(graph, model.atoms(), code).structure, direction);
      }
      ++tested;
    });
    Value metrics = scores.commit();
    // The area for one hidden edge varies a third as much as the toss of a coin.
    if (const double auc = metrics.at("auc").real();
        !beats_chance(auc, 0.5, 3 * metrics.at("hidden_edges").real())) {
      context.warn_of_flaw("hidden edges rank no better than by chance",
                           fmt::format("the AUC is {:.3f}; raise 'atom_size', or give the "
                                       "dictionary 'features' that say which nodes are joined",
                                       auc));
    }
    if (candidate.pretrained()) {
      context.warn("a saved model may have seen the hidden edges, which would raise the score");
      metrics.set("pretrained", true);
    }
    return metrics;
  }

 private:
  double hide_ = 0.1;
  int negatives_ = 10;
};

GROMLET_COMPONENT(PredictLinks, "predict-links",
                  "Hides edges, and scores how well reconstructions rank them above absent ones.");

}  // namespace
}  // namespace gromlet::links
