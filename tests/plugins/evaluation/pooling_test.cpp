#include <cmath>
#include <gromlet/toolkit/pooling.hpp>
#include <numbers>

#include "support/components.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

TEST_CASE("a pooled row holds the groups' mean features and the edge densities between them") {
  Graph graph = graph_of(4, {{0, 1, 3}, {1, 2}}, matrix_of({{1}, {3}, {5}, {9}}));
  graph.features.append_indicators(std::vector<Entry>{{0, 0, 1}, {3, 7, 1}}, 1);
  const Matrix halves = matrix_of({{0.25, 0}, {0.25, 0}, {0, 0.25}, {0, 0.25}});
  const double root = std::numbers::sqrt2;
  const std::vector<double> expected = {2 / root, 0.5 / root,      7 / root, 0,
                                        1.5 / 2,  0.25 * root / 2, 0};
  CHECK(largest_difference(pooled_row(graph, std::vector{halves}), expected) < 1e-12);
}

TEST_CASE("hashing long pooled rows about keeps their distances") {
  constexpr Index kColumns = 5 * kMostPooledColumns;
  Random random(1);
  const Matrix features = random_matrix(4, kColumns, random);
  Matrix rows;
  for (Index i = 0; i < features.rows(); ++i) {
    Matrix own;
    own.append_row(features.row(i));
    rows.append_row(pooled_row(graph_of(1, {}, own), std::vector{Matrix(1, 1, 1)}));
  }
  REQUIRE(rows.columns() == kMostPooledColumns);
  const Matrix distances = euclidean_distances(rows);
  for (Index i = 1; i < features.rows(); ++i) {
    double squares = 0;
    for (Index column = 0; column < kColumns; ++column) {
      squares += std::pow(features(i, column) - features(0, column), 2);
    }
    CHECK(distances(0, i) == doctest::Approx(std::sqrt(squares)).epsilon(0.08));
  }
}

}  // namespace
}  // namespace gromlet::testing
