#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/toolkit/pairwise.hpp>
#include <gromlet/toolkit/representation.hpp>

#include "models.hpp"

namespace gromlet::conformance {
namespace {

/// Kernels take determinants and eigenvectors, which magnify rounding.
constexpr double kKernelRounding = 1e-7;

const KernelModel& kernel_model(const Model& model) {
  return model_as<KernelModel>(model, "KernelModel");
}

Matrix kernel_rows(const Model& model, std::span<const Graph> graphs, Context& context) {
  Matrix rows = kernel_model(model).rows(graphs, context);
  expect_shape("rows", rows, std::ssize(graphs), kernel_model(model).training_size());
  return rows;
}

void check_rows_from(const KernelOfDistance& kernel, const Subject& subject,
                     std::span<const Graph> graphs) {
  const Distance& distance = kernel.distance();
  Context& context = subject.context;
  const Matrix distances =
      pairwise_distances(distance, distance.prepare_all(graphs, context), context).values;
  const std::vector<int> training = {0, 2, 3};
  expect_near("rows_from()", kernel.rows_from(distances, training),
              kernel_rows(*fit_on(subject, select_graphs(graphs, training)), graphs, context),
              kKernelRounding);
}

}  // namespace

void check_graph_kernel(const Subject& subject) {
  const auto& kernel = subject.as<GraphKernel>();
  if (kernel.abilities().gives_embedding()) {
    check_graph_embedding(subject);
    return;
  }
  Checks& checks = subject.checks;
  const std::vector<Fitted> sets = fitted_sets(subject, kernel_rows);
  if (sets.empty()) {
    return;
  }
  const auto rows = [&](const Model& model, const std::vector<Graph>& graphs) {
    return kernel_rows(model, graphs, subject.context);
  };

  checks.run("symmetry", each(sets, [&](const Fitted& set) {
               const Matrix gram = rows(*set.model, set.graphs);
               expect_shape("a training matrix", gram, gram.rows(), gram.rows());
               expect_near("the transposed training matrix", gram.transposed(), gram,
                           kKernelRounding);
             }));
  checks.run_if(kernel.positive_semidefinite(), "positive_semidefinite() is false",
                "positive semidefiniteness", each(sets, [&](const Fitted& set) {
                  expect_positive_semidefinite(rows(*set.model, set.graphs));
                }));
  checks.run_if(
      kernel.invariant(), "invariant() is false", "renumbering", each(sets, [&](const Fitted& set) {
        const Matrix expected = rows(*set.model, queries_of(set));
        expect_near("the rows of renumbered graphs",
                    rows(*set.model, all_shuffled(queries_of(set))), expected, kKernelRounding);
        expect_near("the rows after training on renumbered graphs",
                    rows(*fit_on(subject, all_shuffled(set.graphs)), queries_of(set)), expected,
                    kKernelRounding);
      }));
  checks.run_if(kernel.pairwise(), "pairwise() is false", "values of two graphs alone",
                each(sets, [&](const Fitted& set) {
                  constexpr Index kKept = 3;
                  const Matrix all = rows(*set.model, queries_of(set));
                  Matrix expected;
                  for (Index i = 0; i < all.rows(); ++i) {
                    expected.append_row(all.row(i).last(kKept));
                  }
                  expect_near(
                      "the rows after training on the last three graphs only",
                      rows(*fit_on(subject, std::span(set.graphs).last(kKept)), queries_of(set)),
                      expected, kKernelRounding);
                }));
  const auto* derived = dynamic_cast<const KernelOfDistance*>(&kernel);
  checks.run_if(
      derived != nullptr, "it is no KernelOfDistance", "rows from distances",
      each(sets, [&](const Fitted& set) { check_rows_from(*derived, subject, set.graphs); }));
  const bool has_columns = !kernel_model(*sets[0].model).node_embedding_columns().empty();
  checks.run_if(kernel.embeds_nodes() || has_columns, "embeds_nodes() is false", "node embeddings",
                each(sets, [&](const Fitted& set) {
                  expect(kernel.embeds_nodes() && has_columns,
                         "embeds_nodes() and node_embedding_columns() to agree",
                         "only one of them");
                  const KernelModel& model = kernel_model(*set.model);
                  Matrix apart;
                  for (const Graph& graph : set.others) {
                    const Matrix own = model.node_embeddings({&graph, 1}, subject.context);
                    expect_shape("node embeddings", own, graph.nodes(),
                                 std::ssize(model.node_embedding_columns()));
                    expect_finite("the node embeddings", own.values());
                    for (Index node = 0; node < own.rows(); ++node) {
                      apart.append_row(own.row(node));
                    }
                  }
                  expect_near("the node embeddings of several graphs",
                              model.node_embeddings(set.others, subject.context), apart);
                }));
  check_models(subject, sets, kernel_rows);
}

}  // namespace gromlet::conformance
