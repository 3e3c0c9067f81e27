#include <algorithm>
#include <cmath>
#include <gromlet/numerics/canonical.hpp>
#include <gromlet/numerics/graph_hashes.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/numerics/structure.hpp>
#include <gromlet/toolkit/vocabulary.hpp>

#include "support/components.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

/// Compares the padding too, which must stay 0.
void check_padded(const PaddedMatrix& found, const std::function<double(Index, Index)>& expected) {
  double worst = 0;
  for (Index i = 0; i < found.rows(); ++i) {
    for (Index j = 0; j < found.stride(); ++j) {
      worst += std::abs(found.row(i)[j] - (j < found.columns() ? expected(i, j) : 0));
    }
  }
  CHECK(worst < 1e-10);
}

double sum_over(Index count, const std::function<double(Index)>& term) {
  double sum = 0;
  for (Index k = 0; k < count; ++k) {
    sum += term(k);
  }
  return sum;
}

void check_vector_kernels(Index rows, Index inner, Index columns, Random& random) {
  const PaddedMatrix left(random_matrix(rows, inner, random));
  const PaddedMatrix right(random_matrix(inner, columns, random));
  const PaddedMatrix base(random_matrix(rows, columns, random));
  const auto product = [&](Index i, Index j) {
    return base(i, j) + 0.5 * sum_over(inner, [&](Index k) { return left(i, k) * right(k, j); });
  };
  PaddedMatrix result = base;
  simd::add_product(0.5, simd::strided(left), right.data(), result);
  check_padded(result, product);

  std::vector<Entry> entries;
  entries.reserve(rows * inner);
  for (int at = 0; at < rows * inner; ++at) {
    entries.push_back(
        {static_cast<int>(at / inner), static_cast<int>(at % inner), left(at / inner, at % inner)});
  }
  result = base;
  simd::add_product(0.5, entries, right, result);
  check_padded(result, product);

  simd::blend(2, result, -3, base);
  check_padded(result, [&](Index i, Index j) { return 2 * product(i, j) - 3 * base(i, j); });
  CHECK(simd::dot(left, left) == doctest::Approx(simd::dot(left, entries)));
  const Matrix plain = base.unpadded();
  CHECK(simd::largest_magnitude(base) ==
        std::max(std::ranges::max(plain.values()), -std::ranges::min(plain.values())));

  const auto distance = [&](Index i, Index j) {
    return -2 * sum_over(inner, [&](Index k) { return std::pow(left(i, k) - right(k, j), 2); });
  };
  simd::squared_distances(-2, PaddedMatrix(left.unpadded().transposed()), right, result);
  check_padded(result, distance);
  simd::exponentiate(result);
  check_padded(result, [&](Index i, Index j) { return std::exp(distance(i, j)); });
}

TEST_CASE("each instruction set agrees with the plain formulas") {
  for_each_simd_target([] {
    Random random(1);
    for (const Index columns : {1, 5, 8, 13, 24, 31, 43}) {
      check_vector_kernels(1 + random.below(9), 1 + random.below(5), columns, random);
    }
  });
}

Graph canonical(const Graph& graph) {
  return renumbered(
      graph, canonical_order(graph.adjacency, feature_colors(graph.features, graph.masses())));
}

TEST_CASE("renumbered graphs have one canonical form, with twins, weights and colours") {
  Random random(2);
  for (const double density : {0.0, 0.1, 0.5, 0.95}) {
    for (const bool weighted : {false, true}) {
      for (const Graph& graph : with_features(
               random_graphs(15, 1, 14, {.density = density, .labels = 2, .weighted = weighted},
                             random),
               "labels")) {
        const Graph first = canonical(graph);
        const Graph second = canonical(shuffled(graph, random));
        CHECK(first.adjacency == second.adjacency);
        CHECK(first.labels == second.labels);
      }
    }
  }
}

TEST_CASE("large symmetric graphs have one canonical form too, on two threads at once") {
  std::vector<int> agrees(24, 0);
  context(2).parallel_for(24, [&](Index trial) {
    Random random(trial);
    // Trees, forests, and forests with a few more edges.
    std::vector<Edge> edges;
    for (int node = 1; node < 400; ++node) {
      if (trial % 3 == 0 || random.below(3) > 0) {
        edges.push_back({node, static_cast<int>(random.below(node)),
                         trial % 2 == 0 ? 1.0 : 1.0 + random.below(2)});
      }
      if (trial % 3 == 2 && random.below(8) == 0) {
        edges.push_back({node, static_cast<int>(random.below(node))});
      }
    }
    const Graph graph = graph_of(400, edges);
    agrees[trial] =
        canonical(graph).adjacency == canonical(shuffled(graph, random)).adjacency ? 1 : 0;
  });
  CHECK(std::ranges::count(agrees, 1) == 24);
}

TEST_CASE("the clustered order finishes one clique before the next") {
  const Graph graph = graph_of(7, {{0, 2}, {2, 4}, {0, 4}, {1, 3}, {3, 5}, {1, 5}, {4, 5}});
  CHECK(clustered_order(graph.adjacency) == std::vector{0, 2, 4, 5, 1, 3, 6});
}

TEST_CASE("unseen labels match themselves and nothing else, across blocks") {
  const Vocabulary vocabulary({"b", "a", "b"});
  Features features;
  vocabulary.append_columns({{"z", "b", "z"}}, features);
  vocabulary.append_columns({{"a", "y", "z"}}, features);
  constexpr int kUnseen = Features::kFirstUnseenColumn;
  CHECK(features.indicator_columns == 4);
  CHECK(features.indicators == std::vector<Entry>{{0, 2, 1},
                                                  {0, kUnseen, 1},
                                                  {1, 1, 1},
                                                  {1, kUnseen + 1, 1},
                                                  {2, kUnseen, 1},
                                                  {2, kUnseen + 2, 1}});
}

TEST_CASE("a known graph is told from every other on four nodes") {
  constexpr int kPairs = 6;
  std::vector<Graph> graphs;
  for (int code = 0; code < 729; ++code) {  // Each pair has no edge, or a weight of 1 or 2.
    std::vector<Edge> edges;
    for (int pair = 0, rest = code; pair < kPairs; ++pair, rest /= 3) {
      if (rest % 3 > 0) {
        edges.push_back({pair % 4, (pair + 1 + pair / 4) % 4, 1.0 * (rest % 3)});
      }
    }
    graphs.push_back(graph_of(4, edges, matrix_of({{0}, {0}, {0}, {1}})));
    graphs.push_back(graph_of(4, edges, matrix_of({{1}, {0}, {0}, {0}})));
  }
  const KnownGraphs known({graphs.data(), graphs.size() - 1});
  for (Index i = 0; i + 1 < std::ssize(graphs); ++i) {
    REQUIRE(known.find(graphs[i]) == i);
  }
  CHECK_FALSE(known.find(graphs.back()).has_value());
}

}  // namespace
}  // namespace gromlet::testing
