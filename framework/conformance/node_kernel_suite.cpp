#include <gromlet/interfaces/node_kernel.hpp>

#include "repeats.hpp"
#include "samples.hpp"

namespace gromlet::conformance {
namespace {

/// The nodes of all these graphs as one.
Features stacked(std::span<const Graph> graphs) {
  Features all{Matrix(0, graphs[0].features.dense.columns()), {}, 0};
  for (const Graph& graph : graphs) {
    const auto first = static_cast<int>(all.dense.rows());
    for (Index node = 0; node < graph.nodes(); ++node) {
      all.dense.append_row(graph.features.dense.row(node));
    }
    for (const auto& [node, column, value] : graph.features.indicators) {
      all.indicators.push_back({first + node, column, value});
    }
    all.indicator_columns = graph.features.indicator_columns;
  }
  return all;
}

Features row_of(const Features& features, Index node) {
  Features row{Matrix(0, features.dense.columns()), {}, features.indicator_columns};
  row.dense.append_row(features.dense.row(node));
  for (const Entry& entry : features.indicators) {
    if (entry.row == node) {
      row.indicators.push_back({0, entry.column, entry.value});
    }
  }
  return row;
}

Matrix dot_products(const Matrix& first, const Matrix& second) {
  Matrix products(first.rows(), second.rows());
  for (Index i = 0; i < first.rows(); ++i) {
    for (Index j = 0; j < second.rows(); ++j) {
      for (Index column = 0; column < first.columns(); ++column) {
        products(i, j) += first(i, column) * second(j, column);
      }
    }
  }
  return products;
}

}  // namespace

void check_node_kernel(const Subject& subject) {
  const auto& kernel = subject.as<NodeKernel>();
  Checks& checks = subject.checks;
  const auto across = [&](const GraphSet& set) {
    return kernel.gram(stacked(set.others), set.graphs.back().features);
  };
  const std::vector<GraphSet> sets = accepted_sets(subject, [&](const GraphSet& set) {
    const Matrix gram = across(set);
    expect_shape("a matrix", gram, stacked(set.others).dense.rows(), set.graphs.back().nodes());
    expect_finite("the matrix", gram.values());
  });
  if (sets.empty()) {
    return;
  }

  checks.run("symmetry", each(sets, [&](const GraphSet& set) {
               expect_near(
                   "the transpose of gram(second, first)",
                   kernel.gram(set.graphs.back().features, stacked(set.others)).transposed(),
                   across(set));
             }));
  checks.run("positive semidefiniteness", each(sets, [&](const GraphSet& set) {
               const Features all = stacked(set.graphs);
               expect_positive_semidefinite(kernel.gram(all, all));
             }));
  checks.run("values of two rows alone", each(sets, [&](const GraphSet& set) {
               const Features first = stacked(set.others);
               const Matrix whole = across(set);
               Matrix apart = whole;
               for (Index i = 0; i < whole.rows(); ++i) {
                 for (Index j = 0; j < whole.columns(); ++j) {
                   const Matrix one =
                       kernel.gram(row_of(first, i), row_of(set.graphs.back().features, j));
                   expect_shape("a matrix", one, 1, 1);
                   apart(i, j) = one(0, 0);
                 }
               }
               expect_near("the matrix, computed an entry at a time,", apart, whole);
             }));
  checks.run_if(
      kernel.linear(), "linear() is false", "dot product", each(sets, [&](const GraphSet& set) {
        expect_near(
            "the matrix", across(set),
            dot_products(dense_rows(stacked(set.others)), dense_rows(set.graphs.back().features)));
      }));
  check_repeats(subject, calls_for(sets, [&](const GraphSet& set, Context& /*context*/) {
                  Archive result;
                  result.put_matrix("gram", across(set));
                  return result;
                }));
}

}  // namespace gromlet::conformance
