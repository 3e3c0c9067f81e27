#include "learner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/interfaces/dictionary.hpp>
#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/toolkit/as_kernel.hpp>
#include <gromlet/toolkit/pooling.hpp>
#include <gromlet/toolkit/representation.hpp>

namespace gromlet::classify {
namespace {

using Kind = Representation::Kind;

/// LIBSVM's precomputed rows take 16 bytes an entry: 256 MB at this size.
constexpr Index kMostPrecomputedPoints = 4000;

Matrix standardized(Matrix points, std::span<const int> training, bool share_a_unit) {
  const std::vector<double> factors = column_factors(points, training, share_a_unit);
  // LIBSVM expands squared distances, which loses digits far from the origin.
  const std::vector<double> origin(points.row(training[0]).begin(), points.row(training[0]).end());
  for (Index graph = 0; graph < points.rows(); ++graph) {
    for (Index column = 0; column < points.columns(); ++column) {
      points(graph, column) = (points(graph, column) - origin[column]) * factors[column];
    }
  }
  return points;
}

template <class Function>
double mean_over_pairs(std::span<const int> graphs, const Function& function) {
  double sum = 0;
  for (const int first : graphs) {
    for (const int second : graphs) {
      sum += function(first, second);
    }
  }
  return sum / graphs.size() / graphs.size();
}

}  // namespace

Value Setting::describe() const {
  Value described = Value::map({{"classifier", classifier}});
  if (!input.empty()) {
    described.set("input", input);
  }
  if (c > 0) {
    described.set("c", c);
  }
  if (gamma > 0) {
    described.set("gamma", gamma);
  }
  if (neighbors > 0) {
    described.set("neighbors", neighbors);
  }
  return described;
}

std::vector<std::string> Grid::inputs_for(const Component& method, Index graphs) const {
  if (!method.abilities().has_atoms) {
    return {""};
  }
  std::vector<std::string> usable = inputs;
  if (graphs > kMostPooledGraphs) {
    std::erase(usable, "pooled");
  }
  if (usable.empty()) {
    throw InputError(
        fmt::format("the input 'pooled' takes at most {} graphs, and there are {}; use "
                    "'embedding', or set 'data.limit'",
                    kMostPooledGraphs, graphs));
  }
  return usable;
}

void Grid::add_settings(const std::string& classifier, const std::string& input, bool on_kernel,
                        std::vector<Setting>& all) const {
  if (classifier == "neighbors") {
    for (const int count : neighbors) {
      all.push_back({classifier, 0, 0, count, input});
    }
    return;
  }
  for (const double width : on_kernel ? std::vector{0.0} : gamma) {
    for (const double cost : c) {
      all.push_back({"svm", cost, width, 0, input});
    }
  }
}

std::vector<Setting> Grid::settings(const Component& method, Index graphs) const {
  std::vector<Setting> all;
  for (const std::string& classifier : classifiers) {
    if (classifier == "own") {
      all.push_back({classifier});
      continue;
    }
    if (classifier == "auto" && method.abilities().gives_distances()) {
      add_settings("neighbors", "", false, all);
    }
    for (const std::string& input : inputs_for(method, graphs)) {
      add_settings(classifier, input, method.abilities().gives_kernel(), all);
    }
  }
  return all;
}

Learner::Learner(View view, Split pool, const Classes& classes, Context& context)
    : view_(std::move(view)),
      input_(view_),
      pool_(std::move(pool)),
      classes_(classes),
      context_(context) {
  if (kind() == Kind::kEmbedding) {
    points_ =
        standardized(view_.representation->values, pool_.training, view_.columns_share_a_unit);
  }
}

void Learner::switch_to(const std::string& input) {
  const bool wants_pooled = input == "pooled";
  if (wants_pooled == (input_.representation != view_.representation)) {
    return;
  }
  svm_.reset();
  input_ = view_;
  if (wants_pooled) {
    const Matrix& pooled = view_.representation->pooled;
    input_ = {std::make_shared<const Representation>(
                  Representation{Kind::kDistance, euclidean_distances(pooled)}),
              first_positions(pooled.rows())};
  }
}

double Learner::dissimilarity(int graph, int training_graph) const {
  if (kind() == Kind::kEmbedding) {
    return squared_distance(points_.row(graph), points_.row(training_graph));
  }
  if (kind() == Kind::kKernel) {
    return value(training_graph, training_graph) - 2 * value(graph, training_graph);
  }
  // A distance need not be symmetric, but the SVM's kernel must.
  return (value(graph, training_graph) + value(training_graph, graph)) / 2;
}

Svm Learner::kernel_svm() const {
  // Scaled to unit variance in feature space, so that one grid of C suits every kernel. The shift
  // changes no decision, but saves the digits of a kernel near 1 from LIBSVM's single precision.
  const double mean = mean_over_pairs(pool_.training, [&](int a, int b) { return value(a, b); });
  double variance = 0;
  for (const int graph : pool_.training) {
    variance += (value(graph, graph) - mean) / pool_.training.size();
  }
  const double scale = variance > 1e-12 * std::abs(mean) ? variance : 1;
  return {pool_, [&](int a, int b) { return (value(a, b) - mean) / scale; }};
}

Svm Learner::radial_svm(double gamma) const {
  const auto between = [&](int a, int b) { return dissimilarity(a, b); };
  const bool embedded = kind() == Kind::kEmbedding;
  // Each standardised column adds 2 to the mean squared distance.
  const double mean = embedded ? 2.0 * points_.columns() : mean_over_pairs(pool_.training, between);
  const double rate = mean > 0 ? gamma / mean : gamma;
  if (embedded && std::ssize(pool_.training) > kMostPrecomputedPoints) {
    return {points_, rate};
  }
  return {pool_, [&](int a, int b) { return std::exp(-rate * between(a, b)); }};
}

std::vector<int> Learner::vote(const Split& split, int neighbors) const {
  std::vector<int> predicted;
  std::vector<double> distances(split.training.size());
  for (const int graph : split.test) {
    std::ranges::transform(split.training, distances.begin(),
                           [&](int other) { return dissimilarity(graph, other); });
    // All that are as near as the last neighbour vote, or the order of the file would decide.
    const double reach = distances[smallest_positions(distances, neighbors).back()];
    // By class: minus its votes, then its nearest graph, which settles a draw.
    std::vector<std::pair<int, double>> standings(classes_.count(), {0, reach});
    for (std::size_t i = 0; i < distances.size(); ++i) {
      if (distances[i] <= reach) {
        auto& standing = standings[classes_.of_graph[split.training[i]]];
        standing = {standing.first - 1, std::min(standing.second, distances[i])};
      }
    }
    predicted.push_back(static_cast<int>(std::ranges::min_element(standings) - standings.begin()));
  }
  return predicted;
}

std::vector<int> Learner::own_predictions(const Split& split) const {
  const std::vector<std::string>& names = view_.representation->predicted;
  if (names.empty()) {
    throw InputError("this model predicts no classes of its own; choose another 'classifier'");
  }
  std::vector<int> predicted;
  for (const int graph : split.test) {
    const auto found = std::ranges::find(classes_.names, names[graph]);
    if (found == classes_.names.end()) {
      throw InputError("the model predicts the class '" + names[graph] +
                       "', which this data does not have; choose another 'classifier'");
    }
    predicted.push_back(static_cast<int>(found - classes_.names.begin()));
  }
  return predicted;
}

std::vector<std::vector<int>> Learner::predict(const Setting& setting,
                                               std::span<const Split> splits) {
  switch_to(setting.input);
  const bool uses_svm = setting.classifier == "svm";
  if (uses_svm && (!svm_ || svm_gamma_ != setting.gamma)) {
    svm_.reset();  // First, so that two are never in memory.
    svm_ = kind() == Kind::kKernel ? kernel_svm() : radial_svm(setting.gamma);
    svm_gamma_ = setting.gamma;
  }
  std::vector<std::vector<int>> predicted(splits.size());
  context_.parallel_for(std::ssize(splits), [&](Index i) {
    if (uses_svm) {
      predicted[i] = svm_->predict(splits[i], classes_, setting.c);
    } else if (setting.classifier == "neighbors") {
      predicted[i] = vote(splits[i], setting.neighbors);
    } else {
      predicted[i] = own_predictions(splits[i]);
    }
  });
  return predicted;
}

}  // namespace gromlet::classify
