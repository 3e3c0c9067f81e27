#include "svm.hpp"

#include <algorithm>
#include <gromlet/memory.hpp>
#include <memory>

namespace gromlet::classify {
namespace {

constexpr svm_node kEndOfRow = {-1, 0};

svm_parameter parameter_for(int kernel_type) {
  // The print hook is global, so it is set once, before any thread trains.
  [[maybe_unused]] static const bool kSilenced = [] {
    svm_set_print_string_function([](const char*) {});
    return true;
  }();
  svm_parameter parameter{};
  parameter.svm_type = C_SVC;
  parameter.kernel_type = kernel_type;
  parameter.cache_size = 200;
  parameter.eps = 1e-3;
  parameter.shrinking = 1;
  return parameter;
}

struct ModelDeleter {
  void operator()(svm_model* model) const { svm_free_and_destroy_model(&model); }
};

}  // namespace

double Svm::bytes_for(Index training, Index tested) {
  return 1.0 * sizeof(svm_node) * training * (training + tested);
}

Svm::Svm(const Split& pool, const std::function<double(int, int)>& kernel)
    : rows_(std::max(pool.training.back(), pool.test.empty() ? 0 : pool.test.back()) + 1),
      parameter_(parameter_for(PRECOMPUTED)) {
  // Folds run side by side, so this can fail where one alone would fit.
  require_memory(bytes_for(std::ssize(pool.training), std::ssize(pool.test)),
                 "one more fold's kernel matrix",
                 "use fewer threads, or keep fewer graphs with data.limit");
  // A precomputed row starts with the graph's own column, from 1. It is read for training only.
  const auto add_row = [&](int graph, Index own_column) {
    std::vector<svm_node>& row = rows_[graph];
    row.reserve(pool.training.size() + 2);
    row.push_back({0, static_cast<double>(own_column)});
    for (const int other : pool.training) {
      row.push_back({static_cast<int>(row.size()), kernel(graph, other)});
    }
    row.push_back(kEndOfRow);
  };
  for (Index i = 0; i < std::ssize(pool.training); ++i) {
    add_row(pool.training[i], i + 1);
  }
  for (const int graph : pool.test) {
    add_row(graph, 0);
  }
}

Svm::Svm(const Matrix& points, double gamma)
    : rows_(points.rows()), parameter_(parameter_for(RBF)) {
  parameter_.gamma = gamma;
  for (Index graph = 0; graph < points.rows(); ++graph) {
    for (int column = 0; column < points.columns(); ++column) {
      rows_[graph].push_back({column + 1, points(graph, column)});
    }
    rows_[graph].push_back(kEndOfRow);
  }
}

std::vector<int> Svm::predict(const Split& split, const Classes& classes, double c) const {
  std::vector<double> targets;
  std::vector<svm_node*> rows;
  for (const int graph : split.training) {
    targets.push_back(classes.of_graph[graph]);
    rows.push_back(const_cast<svm_node*>(rows_[graph].data()));  // LIBSVM only reads them.
  }
  std::vector<int> predicted(split.test.size(), static_cast<int>(targets.front()));
  if (std::ranges::count(targets, targets.front()) == std::ssize(targets)) {
    return predicted;
  }
  svm_parameter parameter = parameter_;
  parameter.C = c;
  const svm_problem problem = {static_cast<int>(rows.size()), targets.data(), rows.data()};
  const std::unique_ptr<svm_model, ModelDeleter> model(svm_train(&problem, &parameter));
  for (std::size_t i = 0; i < predicted.size(); ++i) {
    predicted[i] = static_cast<int>(svm_predict(model.get(), rows_[split.test[i]].data()));
  }
  return predicted;
}

}  // namespace gromlet::classify
