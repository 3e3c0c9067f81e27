// wl, shortest-path, wl-labels and distance-kernel.

#include <algorithm>
#include <cmath>
#include <gromlet/numerics/symmetric_eigen.hpp>
#include <gromlet/toolkit/pairwise.hpp>
#include <gromlet/toolkit/representation.hpp>
#include <map>

#include "kernels.hpp"

namespace gromlet::testing {
namespace {

const Value& grakel() {
  static const Value kValues = read_json(source_path("tests/plugins/kernels/grakel_values.json"));
  return kValues;
}

std::vector<Graph> grakel_graphs(const std::string& features) {
  std::vector<Graph> graphs;
  for (Value given : grakel().at("graphs").items()) {
    given.set("features", Value::list());
    auto& labels = graphs.emplace_back(graph_of(given)).labels.emplace_back();
    for (const Value& label : given.at("labels").items()) {
      labels.push_back(label.text());
    }
  }
  return with_features(graphs, features);
}

Matrix distances_of(const std::string& yaml, std::span<const Graph> graphs) {
  const auto distance = make<Distance>(yaml);
  return pairwise_distances(*distance, distance->prepare_all(graphs, context()), context()).values;
}

TEST_CASE("wl and shortest-path give GraKeL's values") {
  const auto graphs = grakel_graphs("labels");
  REQUIRE(grakel().at("kernels").members().size() == 5);
  for (const Value::Member& kernel : grakel().at("kernels").members()) {
    CAPTURE(kernel.key);
    CHECK(largest_difference(kernel_matrix(kernel.key, graphs), matrix_of(kernel.value)) < 1e-12);
  }
}

TEST_CASE("the summed columns of wl-labels give GraKeL's subtree kernel") {
  const auto graphs = grakel_graphs("wl-labels");
  Matrix products(std::ssize(graphs), std::ssize(graphs));
  for (Index i = 0; i < products.rows(); ++i) {
    std::map<int, double> sums;
    for (const Entry& entry : graphs[i].features.indicators) {
      sums[entry.column] += entry.value;
    }
    for (Index j = 0; j < products.rows(); ++j) {
      for (const Entry& entry : graphs[j].features.indicators) {
        products(i, j) += sums[entry.column] * entry.value;
      }
    }
  }
  CHECK(products ==
        matrix_of(grakel().at("kernels").at("{use: wl, iterations: 2, normalize: false}")));
}

TEST_CASE("without labels, wl-labels starts from equal nodes") {
  const auto path = with_features({graph_of(5, {{0, 1}, {1, 2}, {2, 3}, {3, 4}})}, "wl-labels");
  CHECK(path[0].features.indicator_columns == 1 + 2 + 3);
}

TEST_CASE("path lengths that differ only by rounding are equal") {
  const Matrix ends = matrix_of({{1, 0}, {2, 0}, {1, 0}});
  const std::vector graphs = {graph_of(3, {{0, 1, 0.1}, {1, 2, 0.2}}, ends),
                              graph_of(3, {{0, 2, 0.3}}, ends)};
  CHECK(kernel_matrix("{use: shortest-path, normalize: false}", graphs)(0, 1) == 4);
  const std::vector negative = {graph_of(3, {{0, 1, -1}}, ends)};
  CHECK_CONTAINS(input_error_of([&] { kernel_matrix("shortest-path", negative); }), "negative");
}

TEST_CASE("distance-kernel is exp(-d/s), with the mean distance as the default scale") {
  const auto graphs = featured_graphs(5, 3, 6, {.labels = 2}, "labels");
  for (const std::string name : {"fgw", "semi-relaxed-fgw"}) {
    const Matrix distances = distances_of(name, graphs);
    double mean = 0;
    for (Index at = 0; at < 25; ++at) {
      mean += at % 6 == 0 ? 0 : distances.data()[at] / 20;
    }
    const Matrix fixed =
        kernel_matrix("{use: distance-kernel, scale: 2, distance: " + name + "}", graphs);
    const FittedKernel fitted("{use: distance-kernel, distance: " + name + "}", graphs);
    const double between = (distances(1, 3) + distances(3, 1)) / 2;
    CHECK(fixed(1, 3) == doctest::Approx(std::exp(-between / 2)));
    CHECK(fitted.rows(graphs)(3, 1) == doctest::Approx(std::exp(-between / mean)));
    CHECK(fitted.model->chosen().at("scale").real() == doctest::Approx(mean));
  }
}

TEST_CASE("rows from shared distances are those of the model fitted on the training graphs") {
  const auto graphs = featured_graphs(20, 3, 6, {.labels = 2}, "labels");
  const std::vector<int> training = {0, 2, 3, 4, 5, 7, 8, 10, 11, 12, 14, 15, 16, 18, 19};
  for (const std::string name : {"fgw", "semi-relaxed-fgw"}) {
    for (const char* options : {"scale: auto", "scale: 5, repair: true"}) {
      const std::string yaml = "{use: distance-kernel, distance: " + name + ", " + options + "}";
      const Matrix shared = dynamic_cast<const KernelOfDistance&>(*make<GraphKernel>(yaml))
                                .rows_from(distances_of(name, graphs), training);
      CHECK(largest_difference(
                shared, FittedKernel(yaml, select_graphs(graphs, training)).rows(graphs)) < 1e-10);
    }
  }
}

TEST_CASE("repair sets the negative eigenvalues to 0 and keeps the others") {
  const auto graphs = featured_graphs(20, 3, 6, {.labels = 2}, "labels");
  std::vector<double> expected =
      symmetric_eigen(kernel_matrix("{use: distance-kernel, scale: 5}", graphs)).values;
  REQUIRE(expected.back() < -1e-3);
  std::ranges::replace_if(
      expected, [](double value) { return value < 0; }, 0);
  const Matrix repaired = kernel_matrix("{use: distance-kernel, scale: 5, repair: true}", graphs);
  CHECK(largest_difference(symmetric_eigen(repaired).values, expected) < 1e-10);
}

}  // namespace
}  // namespace gromlet::testing
