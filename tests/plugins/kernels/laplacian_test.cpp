#include <algorithm>
#include <cmath>

#include "kernels.hpp"
#include "plain_formulas.hpp"

namespace gromlet::testing {
namespace {

std::vector<Graph> reference_graphs() {
  std::vector<Graph> graphs;
  for (const Value& graph : reference().at("graphs").items()) {
    graphs.push_back(graph_of(graph));
  }
  return graphs;
}

/// Multiscale values can be tiny, and an absolute difference would then prove nothing.
double largest_log_difference(Matrix left, Matrix right) {
  for (Matrix* matrix : {&left, &right}) {
    std::ranges::transform(matrix->values(), matrix->data(), [](double x) { return std::log(x); });
  }
  return largest_difference(left, right);
}

std::vector<std::string> exact_forms(const std::string& parameters) {
  return {"{use: mlg-exact, " + parameters + "}",
          "{use: mlg-exact, basis: joint, " + parameters + "}",
          "{use: mlg, landmarks: 999, rank: 999, " + parameters + "}"};
}

TEST_CASE("the Laplacian kernels match the reference") {
  const std::vector<Graph> graphs = reference_graphs();
  const auto error = [&](const std::string& yaml, const char* name) {
    const Matrix expected = matrix_of(reference().at("kernels").at(name));
    return largest_log_difference(kernel_matrix(yaml, std::span(graphs).first(expected.rows())),
                                  expected);
  };
  for_each_simd_target([&] {
    CHECK(error("lg", "lg") < 1e-8);
    CHECK(error("flg", "flg") < 1e-8);
    for (const std::string& yaml : exact_forms("radii: [1]")) {
      CHECK(error(yaml, "mlg_radii_1") < 1e-8);
    }
    for (const std::string& yaml : exact_forms("radii: [1, 2]")) {
      CHECK(error(yaml, "mlg_radii_1_2") < 1e-8);
    }
  });
}

TEST_CASE("each instruction set agrees with the plain formula, at sizes around the vector widths") {
  for (const int columns : {1, 2, 3, 7, 8, 9, 10, 12, 13, 17, 24, 30}) {
    CAPTURE(columns);
    // More graphs than one panel holds, once. With 30 columns the node-kernel form is used.
    const auto graphs = featured_graphs(columns == 3 ? 19 : 3, 2, 9,
                                        {.attributes = columns, .weighted = true}, "attributes");
    const Matrix expected = plain_mlg(graphs, {});
    for_each_simd_target(
        [&] { CHECK(largest_log_difference(kernel_matrix("flg", graphs), expected) < 1e-8); });
  }
}

TEST_CASE("large subgraphs, whose fringe and core are factored apart, agree with it too") {
  for (const double density : {0.02, 0.08, 0.5}) {
    CAPTURE(density);
    const auto graphs = featured_graphs(
        2, 66, 75, {.density = density, .attributes = 2, .weighted = true}, "attributes");
    const Matrix expected = plain_mlg(graphs, {});
    for_each_simd_target(
        [&] { CHECK(largest_log_difference(kernel_matrix("flg", graphs), expected) < 1e-8); });
  }
}

TEST_CASE("pairwise, joint and full-rank kernels equal the definition on every kind of data") {
  const std::vector<std::pair<Traits, std::string>> kinds = {
      {{.density = 0.4}, "degree"},
      {{.labels = 3}, "labels"},
      {{.attributes = 2}, "attributes"},
      {{.labels = 2, .attributes = 1, .weighted = true}, "[attributes, labels]"},
      {{.labels = 3}, "{use: wl-labels, iterations: 3}"},
  };
  for (const auto& kind : kinds) {
    CAPTURE(kind.second);
    const auto graphs = featured_graphs(3, 4, 6, kind.first, kind.second);
    CHECK(largest_log_difference(kernel_matrix("flg", graphs), plain_mlg(graphs, {})) < 1e-8);
    const Matrix expected = plain_mlg(graphs, {1, 2});
    for (const std::string& yaml : exact_forms("radii: [1, 2]")) {
      CAPTURE(yaml);
      CHECK(largest_log_difference(kernel_matrix(yaml, graphs), expected) < 1e-7);
    }
  }
}

TEST_CASE("the node kernel can be swapped") {
  const auto graphs =
      featured_graphs(3, 3, 6, {.labels = 2, .attributes = 1}, "[attributes, labels]");
  const RowKernel gaussian = [](auto x, auto y) {
    return std::exp(-(plain_dot(x, x) + plain_dot(y, y) - 2 * plain_dot(x, y)) / (2 * 0.5 * 0.5));
  };
  const RowKernel equality = [](auto x, auto y) { return plain_dot(x.subspan(1), y.subspan(1)); };
  for (const auto& [name, base] :
       {std::pair("{use: gaussian, width: 0.5}", gaussian), std::pair("equality", equality)}) {
    const std::string slot = std::string("node_kernel: ") + name;
    CAPTURE(slot);
    CHECK(largest_log_difference(kernel_matrix("{use: flg, " + slot + "}", graphs),
                                 plain_mlg(graphs, {}, base)) < 1e-8);
    const Matrix expected = plain_mlg(graphs, {1}, base);
    for (const std::string& yaml : exact_forms("radii: 1, " + slot)) {
      CHECK(largest_log_difference(kernel_matrix(yaml, graphs), expected) < 1e-7);
    }
  }
}

TEST_CASE("eta and gamma each do their own job") {
  // On one node with the feature x, S = x²/η + γ.
  const std::vector graphs = {graph_of(1, {}, Matrix(1, 1, 1)), graph_of(1, {}, Matrix(1, 1, 3))};
  const double first = 1 / 0.5 + 2;
  const double second = 9 / 0.5 + 2;
  CHECK(kernel_matrix("{use: flg, eta: 0.5, gamma: 2}", graphs)(0, 1) ==
        doctest::Approx(std::pow(first * second, 0.25) / std::sqrt((first + second) / 2)));
  const auto larger = featured_graphs(3, 4, 6, {.labels = 2}, "labels");
  const auto forms = exact_forms("eta: 0.5, gamma: 2");
  CHECK(largest_difference(kernel_matrix(forms[0], larger), kernel_matrix(forms[2], larger)) <
        1e-7);
}

TEST_CASE("low-rank node features reproduce the kernel between neighbourhoods") {
  // In a graph of one edge, each node's neighbourhood is the whole graph.
  Random random(3);
  std::vector<Graph> graphs(4);
  std::ranges::generate(graphs, [&] { return graph_of(2, {{0, 1}}, random_matrix(2, 2, random)); });
  const Matrix expected = kernel_matrix("flg", graphs);
  const FittedKernel fitted("{use: mlg, radii: 1}", graphs);
  const Matrix nodes =
      dynamic_cast<const KernelModel&>(*fitted.model).node_embeddings(graphs, context());
  REQUIRE(nodes.rows() == 8);
  CHECK(nodes.columns() == 4);  // Landmarks and rank have shrunk to fit.
  for (Index at = 0; at < 64; ++at) {
    CHECK(plain_dot(nodes.row(at / 8), nodes.row(at % 8)) ==
          doctest::Approx(expected(at / 16, at % 8 / 2)).epsilon(1e-9));
  }
}

TEST_CASE("a lower rank keeps the top eigenpairs, with repeated landmarks counted") {
  // Three equal nodes and an unlike one: the top eigenvector belongs to the three.
  const std::vector graphs = {graph_of(4, {}, matrix_of({{0, 1e4}, {1e4, 0}, {1e4, 0}, {1e4, 0}}))};
  const FittedKernel fitted("{use: mlg, radii: 1, rank: 1}", graphs);
  const Matrix nodes =
      dynamic_cast<const KernelModel&>(*fitted.model).node_embeddings(graphs, context());
  REQUIRE(nodes.columns() == 1);
  CHECK(std::abs(nodes(0, 0)) < 1e-4);
  CHECK(std::abs(nodes(1, 0)) == doctest::Approx(1));
}

TEST_CASE("a huge vocabulary costs nothing and changes nothing") {
  auto graphs = featured_graphs(4, 3, 6, {.labels = 4}, "labels");
  for (const char* yaml : {"flg", "mlg", "mlg-exact", "{use: mlg-exact, basis: joint}"}) {
    auto spread = graphs;
    for (Graph& graph : spread) {
      graph.features.indicator_columns = 5'000'000;
      for (Entry& entry : graph.features.indicators) {
        entry.column *= 1'000'000;
      }
    }
    CHECK(largest_log_difference(kernel_matrix(yaml, spread), kernel_matrix(yaml, graphs)) < 1e-6);
  }
}

TEST_CASE("rounding does not grow from level to level where neighbourhoods are alike") {
  // Rings have many neighbourhoods that are isomorphic, but that sorting does not make equal.
  const auto ring = [](int nodes, int tail, double feature) {
    std::vector<Edge> edges = {{0, nodes - 1}};
    for (int node = 1; node < nodes + tail; ++node) {
      edges.push_back({node - 1, node});
    }
    return graph_of(nodes + tail, edges, Matrix(nodes + tail, 1, feature));
  };
  Random random(2);
  for (const double feature : {1.0, 0.0}) {
    std::vector graphs = {ring(7, 0, feature), ring(6, 2, feature), ring(6, 3, feature)};
    graphs.push_back(shuffled(graphs[1], random));
    const auto forms = exact_forms("radii: [1, 2, 4]");
    const Matrix pairwise = kernel_matrix(forms[0], graphs);
    CHECK(pairwise(1, 3) == 1);
    CHECK(pairwise(1, 2) == pairwise(2, 3));
    CHECK(largest_log_difference(pairwise, kernel_matrix(forms[1], graphs)) < 1e-6);
    CHECK(largest_log_difference(pairwise, kernel_matrix(forms[2], graphs)) < 1e-6);
  }
}

TEST_CASE("an edge of weight 0 is no edge") {
  const Matrix features = matrix_of({{1, 0}, {0, 1}, {1, 1}});
  const std::vector graphs = {graph_of(3, {{0, 1}}, features),
                              graph_of(3, {{0, 1}, {1, 2, 0}}, features)};
  for (const char* yaml : {"lg", "flg", "mlg", "mlg-exact"}) {
    CHECK(kernel_matrix(yaml, graphs)(0, 1) == doctest::Approx(1));
  }
}

TEST_CASE("the Laplacian kernels name the cause of what they refuse") {
  const auto error = [](const std::string& yaml, const std::vector<Graph>& graphs) {
    return input_error_of([&] { kernel_matrix(yaml, graphs); });
  };
  const Graph edge = graph_of(2, {{0, 1}}, Matrix(2, 1, 1));
  const Graph negative = graph_of(2, {{0, 1, -2}}, Matrix(2, 1, 1));
  for (const std::string name : {"lg", "flg", "mlg", "mlg-exact"}) {
    CHECK_CONTAINS(error(name, {edge, negative}), "has the weight -2");
    CHECK_CONTAINS(input_error_of([&] {
                     FittedKernel(name, {&edge, 1}).rows({&negative, 1});
                   }),
                   "no negative weights");
    CHECK_CONTAINS(error("{eta: 0, use: " + name + "}", {edge}), "eta");
    CHECK_CONTAINS(error("{gamma: -1, use: " + name + "}", {edge}), "gamma");
  }
  for (const char* name : {"flg", "mlg", "mlg-exact"}) {
    CHECK_CONTAINS(error(name, {graph_of(2, {{0, 1}})}), "try 'degree'");
    CHECK_CONTAINS(error(name, {graph_of(2, {{0, 1}}, Matrix(2, 2, 1e9))}),
                   "graph '1': a covariance is too ill-conditioned");
    CHECK_CONTAINS(error(name, {graph_of(20'001, {}, Matrix(20'001, 1))}), "at most 20000");
  }
  CHECK_CONTAINS(error("lg", {edge, graph_of(3, {})}), "only graphs of equal size");
  CHECK_CONTAINS(error("{use: mlg, radii: []}", {edge}), "radii");
}

TEST_CASE("mlg-exact refuses what is out of reach before it computes") {
  const auto graphs = featured_graphs(40, 100, 100, {.density = 0.03, .labels = 9}, "labels");
  CHECK_CONTAINS(input_error_of([&] { kernel_matrix("mlg-exact", graphs); }), "use 'mlg'");
  CHECK_CONTAINS(input_error_of([&] {
                   kernel_matrix("{use: mlg-exact, basis: joint}", std::span(graphs).first(5));
                 }),
                 "use 'mlg'");
  const auto small = featured_graphs(2, 3, 3, {.labels = 9}, "labels");
  const FittedKernel fitted("{use: mlg-exact, max_operations: 1e6}", small);
  Graph large = small[0];
  large.adjacency = graphs[0].adjacency;
  large.features.dense = graphs[0].features.dense;
  CHECK_CONTAINS(input_error_of([&] { fitted.rows({&large, 1}); }), "use 'mlg'");
}

}  // namespace
}  // namespace gromlet::testing
