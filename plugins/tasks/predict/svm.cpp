#include "svm.hpp"

#include <algorithm>
#include <gromlet/memory.hpp>
#include <gromlet/toolkit/scores.hpp>

#include "measures.hpp"

namespace gromlet::predict {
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

}  // namespace

struct ModelDeleter {
  void operator()(svm_model* model) const { svm_free_and_destroy_model(&model); }
};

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

/// LIBSVM's model, whose outputs are offset + scale · its decision values.
struct Svm::Fitted {
  /// LIBSVM keeps the coefficient of a support vector against the class j in row j, or j − 1.
  std::vector<double> weights_in_duel(int i, int j, std::span<const int> training,
                                      const Targets& targets) const {
    std::vector<double> row(training.size());
    for (int vector = 0; model != nullptr && vector < model->l; ++vector) {
      const int graph = graphs[model->sv_indices[vector] - 1];
      const bool is_first = !targets.are_classes || targets.stratum[graph] == model->label[i];
      if (is_first || targets.stratum[graph] == model->label[j]) {
        row[std::ranges::lower_bound(training, graph) - training.begin()] =
            scale * model->sv_coef[is_first ? j - 1 : i][vector];
      }
    }
    return row;
  }

  std::vector<int> graphs;
  std::unique_ptr<svm_model, ModelDeleter> model = {};  ///< Null if the targets do not differ.
  double offset = 0;
  double scale = 1;
  Matrix duels = {};
};

Svm::Fitted Svm::train(std::span<const int> graphs, const Targets& targets, Index response,
                       double c) const {
  Fitted fitted;
  std::vector<double> aims;
  std::vector<svm_node*> rows;
  for (const int graph : graphs) {
    if (targets.is_known(graph, response)) {
      fitted.graphs.push_back(graph);
      aims.push_back(targets.are_classes ? targets.stratum[graph]
                                         : targets.values(graph, response));
      rows.push_back(const_cast<svm_node*>(rows_[graph].data()));  // LIBSVM only reads them.
    }
  }
  if (aims.empty() || std::ranges::count(aims, aims.front()) == std::ssize(aims)) {
    fitted.offset = targets.are_classes ? 1 : (aims.empty() ? 0 : aims.front());
    if (targets.are_classes) {  // The only class wins against any other.
      fitted.duels.append_row({{aims.front(), aims.front() == 0 ? 1.0 : 0.0}});
    }
    return fitted;
  }
  svm_parameter parameter = parameter_;
  parameter.C = c;
  std::vector<int> weighted;
  std::vector<double> weights;
  if (targets.are_classes) {
    for (int number = 0; number < targets.count(); ++number) {
      if (std::ranges::count(aims, number) > 0) {
        weighted.push_back(number);
        weights.push_back(targets.class_weights[number]);
      }
    }
    parameter.nr_weight = static_cast<int>(weighted.size());
    parameter.weight_label = weighted.data();
    parameter.weight = weights.data();
  } else {
    // Standardised, so that one tube and one grid of C suit any unit.
    parameter.svm_type = EPSILON_SVR;
    parameter.p = 0.1;
    fitted.offset = mean_of(aims);
    fitted.scale = deviation_of(aims);
    std::ranges::transform(aims, aims.begin(),
                           [&](double aim) { return (aim - fitted.offset) / fitted.scale; });
  }
  const svm_problem problem = {static_cast<int>(rows.size()), aims.data(), rows.data()};
  fitted.model.reset(svm_train(&problem, &parameter));
  for (int i = 0; targets.are_classes && i < fitted.model->nr_class; ++i) {
    for (int j = i + 1; j < fitted.model->nr_class; ++j) {
      fitted.duels.append_row({{1.0 * fitted.model->label[i], 1.0 * fitted.model->label[j]}});
    }
  }
  return fitted;
}

Guesses Svm::predict(const Split& split, const Targets& targets, double c) const {
  Guesses guesses{Matrix(std::ssize(split.test), targets.count())};
  for (Index response = 0; response < (targets.are_classes ? 1 : targets.count()); ++response) {
    const Fitted fitted = train(split.training, targets, response, c);
    std::vector<double> values(std::max<Index>(1, fitted.duels.rows()),
                               targets.are_classes ? 1 : 0);
    for (Index i = 0; i < guesses.scores.rows(); ++i) {
      const double own =
          fitted.model
              ? svm_predict_values(fitted.model.get(), rows_[split.test[i]].data(), values.data())
              : 0;
      if (targets.are_classes) {
        const int winner = settle_duels(fitted.duels, values, guesses.scores.row(i));
        guesses.classes.push_back(fitted.model ? static_cast<int>(own) : winner);
      } else {
        guesses.scores(i, response) = fitted.offset + fitted.scale * own;
      }
    }
  }
  return guesses;
}

Machine Svm::fit(std::span<const int> training, const Targets& targets, double c) const {
  Machine machine{.gives_classes = targets.are_classes, .outputs = targets.count()};
  for (Index response = 0; response < (targets.are_classes ? 1 : targets.count()); ++response) {
    const Fitted fitted = train(training, targets, response, c);
    const svm_model* model = fitted.model.get();
    machine.duels = fitted.duels;
    const int classes = model != nullptr ? model->nr_class : 2;
    int duel = 0;
    for (int i = 0; i < classes; ++i) {
      for (int j = i + 1; j < classes; ++j, ++duel) {
        machine.weights.append_row(fitted.weights_in_duel(i, j, training, targets));
        machine.offsets.push_back(fitted.offset -
                                  (model != nullptr ? fitted.scale * model->rho[duel] : 0));
      }
    }
  }
  return machine;
}

}  // namespace gromlet::predict
