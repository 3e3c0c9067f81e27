#include "learner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/interfaces/dictionary.hpp>
#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/toolkit/as_kernel.hpp>
#include <gromlet/toolkit/pooling.hpp>
#include <gromlet/toolkit/representation.hpp>

namespace gromlet::predict {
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

Learner::Learner(View view, Split pool, const Targets& targets, Context& context)
    : view_(std::move(view)),
      input_(view_),
      pool_(std::move(pool)),
      basis_(pool_.training),
      targets_(targets),
      context_(context) {
  if (kind() == Kind::kEmbedding) {
    points_ =
        standardized(view_.representation->values, pool_.training, view_.columns_share_a_unit);
    if (std::ssize(basis_) <= kMostPrecomputedPoints) {
      const PaddedMatrix training(
          submatrix(points_, basis_, first_positions(points_.columns())).transposed());
      simd::squared_distances(1, PaddedMatrix(points_.transposed()), training, between_);
      training_column_.resize(points_.rows());
      for (int column = 0; column < std::ssize(basis_); ++column) {
        training_column_[basis_[column]] = column;
      }
    }
  } else if (kind() == Kind::kKernel) {
    std::erase_if(basis_, [&](int graph) { return view_.column_of[graph] < 0; });
  }
}

double Learner::dissimilarity(int graph, int training_graph) const {
  if (kind() == Kind::kEmbedding) {
    return between_.empty() ? squared_distance(points_.row(graph), points_.row(training_graph))
                            : between_(graph, training_column_[training_graph]);
  }
  if (kind() == Kind::kKernel) {
    return value(training_graph, training_graph) - 2 * value(graph, training_graph);
  }
  // A distance need not be symmetric, but the SVM's kernel must.
  return (value(graph, training_graph) + value(training_graph, graph)) / 2;
}

double Learner::kernel(int graph, int training_graph) const {
  if (kind() != Kind::kKernel) {
    return std::exp(-rate_ * dissimilarity(graph, training_graph));
  }
  return rate_ > 0 ? std::pow(value(graph, training_graph), rate_) : value(graph, training_graph);
}

int Learner::nearest(int graph) const {
  return std::ranges::min(basis_, {}, [&](int other) { return dissimilarity(graph, other); });
}

void Learner::measure_kernel() {
  if (kind() != Kind::kKernel) {
    // Each standardised column adds 2 to the mean squared distance.
    const double mean =
        kind() == Kind::kEmbedding
            ? 2.0 * points_.columns()
            : mean_over_pairs(basis_, [&](int a, int b) { return dissimilarity(a, b); });
    rate_ = mean > 0 ? rate_ / mean : rate_;
    return;
  }
  // Scaled to unit variance in feature space, one grid of C or of penalties suits every kernel.
  mean_ = mean_over_pairs(basis_, [&](int a, int b) { return kernel(a, b); });
  double variance = 0;
  for (const int graph : basis_) {
    variance += (kernel(graph, graph) - mean_) / basis_.size();
  }
  variance_ = variance > 1e-12 * std::abs(mean_) ? variance : 1;
}

void Learner::prepare_ridge() {
  constexpr double kHarmless = 5e-4;  // Half the least of the usual penalties.
  const auto with_values = [&](Matrix values, std::vector<int> column_of) {
    ridge_kernel_ = {
        std::make_shared<const Representation>(Representation{Kind::kKernel, std::move(values)}),
        std::move(column_of)};
  };
  ridge_kernel_ = input_;
  if (kind() != Kind::kKernel || rate_ > 0) {
    require_memory(1.0 * sizeof(double) * targets_.values.rows() * basis_.size(),
                   "the kernel's matrix", "set 'landmarks'");
    Matrix values(targets_.values.rows(), std::ssize(basis_));
    std::vector<int> column_of(values.rows(), -1);
    for (int column = 0; column < values.columns(); ++column) {
      column_of[basis_[column]] = column;
    }
    for (const auto* graphs : {&pool_.training, &pool_.test}) {
      context_.parallel_for(std::ssize(*graphs), [&](Index i) {
        const int graph = (*graphs)[i];
        std::ranges::transform(basis_, values.row(graph).begin(),
                               [&](int other) { return kernel(graph, other); });
      });
    }
    with_values(std::move(values), std::move(column_of));
  }
  removed_ = Matrix();
  if (kind() != Kind::kEmbedding &&
      !is_nearly_definite(ridge_kernel_, basis_, kHarmless * variance_)) {
    removed_ = negative_directions(ridge_kernel_, basis_);
    Matrix values = ridge_kernel_.representation->values;
    remove_directions(removed_, values);
    with_values(std::move(values), ridge_kernel_.column_of);
  }
}

void Learner::switch_to(const Setting& setting) {
  if (last_ && last_->learner == setting.learner && last_->input == setting.input &&
      last_->gamma == setting.gamma) {
    return;
  }
  // First, so that two are never in memory.
  svm_.reset();
  landmark_ridge_.reset();
  ridge_kernel_ = {};
  if (setting.input != "pooled") {
    input_ = view_;
  } else if (!last_ || last_->input != "pooled") {
    const Matrix& pooled = view_.representation->pooled;
    input_ = {std::make_shared<const Representation>(
                  Representation{Kind::kDistance, euclidean_distances(pooled)}),
              first_positions(pooled.rows())};
  }
  last_ = setting;
  if (setting.learner != "svm" && setting.learner != "ridge") {
    return;
  }
  rate_ = setting.gamma;
  measure_kernel();
  if (setting.learner == "ridge") {
    prepare_ridge();
  } else if (kind() == Kind::kEmbedding && std::ssize(pool_.training) > kMostPrecomputedPoints) {
    svm_.emplace(points_, rate_);
  } else {
    // The shift changes no decision, but saves the digits of a kernel near 1 from LIBSVM's single
    // precision.
    svm_.emplace(pool_, [&](int a, int b) { return (kernel(a, b) - mean_) / variance_; });
  }
}

Machine Learner::neighbors_among(std::span<const int> training, int count) const {
  Machine machine{
      .gives_classes = targets_.are_classes,
      .weights =
          submatrix(targets_.values, training, first_positions(targets_.count())).transposed(),
      .outputs = targets_.count(),
      .neighbors = count};
  // A model cannot hold NaN, so a gap is a value that no graph can have.
  std::ranges::replace_if(
      machine.weights.values(), [](double value) { return std::isnan(value); },
      2 * Graph::kLargestValue);
  for (const int graph : training) {
    machine.votes.push_back(targets_.weight(graph));
  }
  return machine;
}

Guesses Learner::own_predictions(const Split& split) const {
  const std::vector<std::string>& names = view_.representation->predicted;
  if (names.empty()) {
    throw InputError("this model predicts no classes of its own; choose another 'classifier'");
  }
  Guesses guesses{Matrix(std::ssize(split.test), targets_.count())};
  for (const int graph : split.test) {
    const auto found = std::ranges::find(targets_.names, names[graph]);
    if (found == targets_.names.end()) {
      throw InputError("the model predicts the class '" + names[graph] +
                       "', which this data does not have; choose another 'classifier'");
    }
    guesses.scores(std::ssize(guesses.classes), found - targets_.names.begin()) = 1;
    guesses.classes.push_back(static_cast<int>(found - targets_.names.begin()));
  }
  return guesses;
}

Guesses Learner::guess(const Setting& setting, const Split& split) {
  if (svm_) {
    return svm_->predict(split, targets_, setting.c);
  }
  if (setting.learner == "own") {
    return own_predictions(split);
  }
  Guesses guesses;
  if (setting.learner == "neighbors") {
    const Machine machine = neighbors_among(split.training, setting.neighbors);
    std::vector<double> nearness(split.training.size());
    for (const int graph : split.test) {
      std::ranges::transform(split.training, nearness.begin(),
                             [&](int other) { return dissimilarity(graph, other); });
      machine.add_guess({}, nearness, guesses);
    }
    return guesses;
  }
  const double penalty = setting.penalty * variance_;
  const Machine machine = landmark_ridge_
                              ? landmark_ridge_->fit(penalty)
                              : Ridge(ridge_kernel_, split.training, targets_).fit(penalty);
  for (const int graph : split.test) {
    machine.add_guess(ridge_kernel_.representation->values.row(graph), {}, guesses);
  }
  return guesses;
}

std::vector<Guesses> Learner::predict(const Setting& setting, std::span<const Split> splits) {
  switch_to(setting);
  std::vector<Guesses> guesses(splits.size());
  if (basis_.size() == pool_.training.size()) {
    context_.parallel_for(std::ssize(splits),
                          [&](Index i) { guesses[i] = guess(setting, splits[i]); });
    return guesses;
  }
  for (std::size_t i = 0; i < splits.size(); ++i) {
    if (!landmark_ridge_ || landmark_training_ != splits[i].training) {
      landmark_training_ = splits[i].training;
      landmark_ridge_.emplace(ridge_kernel_, landmark_training_, targets_);
    }
    guesses[i] = guess(setting, splits[i]);
  }
  return guesses;
}

Machine Learner::fit(const Setting& setting) {
  switch_to(setting);
  if (setting.learner == "neighbors") {
    return neighbors_among(pool_.training, setting.neighbors);
  }
  if (svm_) {
    Machine machine = svm_->fit(pool_.training, targets_, setting.c);
    for (double& weight : machine.weights.values()) {
      weight /= variance_;
    }
    return machine;
  }
  Machine machine = Ridge(ridge_kernel_, pool_.training, targets_).fit(setting.penalty * variance_);
  remove_directions(removed_, machine.weights);
  return machine;
}

}  // namespace gromlet::predict
