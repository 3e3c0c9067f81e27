#include <gromlet/interfaces/graph_embedding.hpp>
#include <gromlet/interfaces/task.hpp>
#include <set>

#include "models.hpp"

namespace gromlet::conformance {
namespace {

Matrix embedding_rows(const Model& model, std::span<const Graph> graphs, Context& context) {
  return model_as<EmbeddingModel>(model, "EmbeddingModel")
      .representation_of(graphs, context)
      .values;
}

}  // namespace

void check_graph_embedding(const Subject& subject) {
  constexpr double kEmbeddingRounding = 1e-7;
  const std::vector<Fitted> sets = fitted_sets(subject, embedding_rows);
  if (sets.empty()) {
    return;
  }
  subject.checks.run(
      "column names", each(sets, [&](const Fitted& set) {
        const auto names = model_as<EmbeddingModel>(*set.model, "EmbeddingModel").column_names();
        expect(!names.empty(), "a column", "none");
        expect_count("different names", std::ssize(std::set(names.begin(), names.end())),
                     std::ssize(names));
      }));
  // A feature map comes here when its output is the features.
  const auto* embedding = dynamic_cast<const GraphEmbedding*>(subject.built.component.get());
  subject.checks.run_if(embedding == nullptr || embedding->invariant(), "invariant() is false",
                        "renumbering", each(sets, [&](const Fitted& set) {
                          expect_near(
                              "the rows of renumbered graphs",
                              embedding_rows(*fit_on(subject, all_shuffled(set.graphs)),
                                             all_shuffled(queries_of(set)), subject.context),
                              embedding_rows(*set.model, queries_of(set), subject.context),
                              kEmbeddingRounding);
                        }));
  check_models(subject, sets, embedding_rows);
}

}  // namespace gromlet::conformance
