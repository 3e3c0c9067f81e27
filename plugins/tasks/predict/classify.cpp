#include <fmt/core.h>

#include <algorithm>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/representation.hpp>
#include <gromlet/toolkit/scores.hpp>

#include "figures.hpp"
#include "outcome.hpp"

namespace gromlet::predict {
namespace {

void write_predictions(const Experiment& experiment) {
  const std::vector<std::string>& names = experiment.targets.names;
  Outputs& outputs = experiment.job.outputs();
  std::vector<std::string> header = {"graph", "repeat"};
  for (const std::string& name : names) {
    header.push_back("probability_" + name);
  }
  CsvWriter file(outputs, "test_predictions.csv",
                 {"graph", "predicted", "class", "repeat", "fold"});
  CsvWriter probabilities(outputs, "test_probabilities.csv", header);
  for (const TestRow& row : test_rows(experiment)) {
    const Graph& graph = experiment.job.plain_graphs()[row.graph];
    const std::string repeat = std::to_string(row.fold->repeat);
    file.text(graph.id)
        .text(names[row.verdict->guesses.classes[row.place]])
        .text(graph.graph_class.value_or(""));
    file.text(repeat).text(std::to_string(row.fold->number)).end_row();
    probabilities.text(graph.id).text(repeat).numbers(row.scores()).end_row();
  }
  file.commit();
  probabilities.commit();
}

void add_figures(const Experiment& experiment, const Scored& all) {
  const Targets& targets = experiment.targets;
  experiment.job.outputs().add_figure([figure = probability_figure(all)] { return figure; });
  const auto guess_of = [](const TestRow& row) { return row.verdict->guesses.classes[row.place]; };
  add_shared_figures(
      experiment,
      [&](const TestRow& row) {
        const int truth = targets.stratum[row.graph];
        return truth == Targets::kUnlabeled || truth == guess_of(row) ? 0 : 1 - row.scores()[truth];
      },
      [&](const TestRow& row) { return targets.names[guess_of(row)]; },
      [&](int graph) { return "class " + targets.names[targets.stratum[graph]]; });
}

Value rows_of_counts(const Matrix& counts) {
  Value rows = Value::list();
  for (Index row = 0; row < counts.rows(); ++row) {
    rows.append(std::vector<long>(counts.row(row).begin(), counts.row(row).end()));
  }
  return rows;
}

/// A rare class can be learned without raising the accuracy, so all three scores must be at chance.
void warn_if_at_chance(const Matrix& confusion, double auc, Index repeats, Context& context) {
  const double graphs = sum_of(confusion.values()) / repeats;
  double classes = 0;
  double inverse_sizes = 0;
  for (Index row = 0; row < confusion.rows(); ++row) {
    if (const double size = sum_of(confusion.row(row)) / repeats; size > 0) {
      ++classes;
      inverse_sizes += 1 / size;
    }
  }
  if (!beats_chance(accuracy(confusion), majority_share(confusion), graphs) &&
      !beats_chance(balanced_accuracy(confusion), 1 / classes, classes * classes / inverse_sizes) &&
      !beats_chance(auc, 0.5, classes * classes / inverse_sizes / 2)) {
    context.warn_of_flaw(
        "the accuracy is no better than chance",
        fmt::format("{:.3f} on {:.0f} graphs is not clearly above {:.3f}, the share of the largest "
                    "class; {}",
                    accuracy(confusion), graphs, majority_share(confusion), kCureForChance));
  }
}

class Classify final : public Protocol {
 public:
  Classify() : Protocol("classifier") {}

  void declare(Schema& schema) override {
    Protocol::declare(schema);
    declare_tuning(schema, {"auto", "svm", "ridge", "neighbors", "own"},
                   {"accuracy", "balanced_accuracy", "roc_auc", "average_precision", "mcc"});
    declare_class_weights(schema);
  }

  std::optional<std::string> refuses(const Component& method) const override {
    if (std::ranges::count(grid_.learners, "own") > 0 &&
        !(method.abilities().gives_embedding() && is_supervised(method))) {
      return "the classifier 'own' needs a dictionary that learns classes";
    }
    return std::nullopt;
  }

  /// Asking for responses would change the checksum that earlier runs hold of their data.
  GraphParts parts_used() const override {
    return Protocol::parts_used().without({.responses = true});
  }

  std::vector<DeclaredScore> declared_scores(const Value& metrics) const override {
    const bool has_folds = metrics.at("folds").integer() > 1;
    std::vector<DeclaredScore> scores = {
        {.metric = "accuracy",
         .chance = metrics.at("majority").real(),
         .spread = has_folds ? std::optional(metrics.at("accuracy_spread").real()) : std::nullopt,
         .baselines = {"majority"}},
        {.metric = "balanced_accuracy", .chance = 1.0 / metrics.at("classes").items().size()},
        {.metric = "roc_auc", .chance = 0.5},
        {.metric = "average_precision"},
        {.metric = "mcc", .chance = 0}};
    std::erase_if(
        scores, [&](const DeclaredScore& score) { return metrics.find(score.metric) == nullptr; });
    return scores;
  }

  std::vector<std::string> tunable_parameters() const override {
    std::vector<std::string> names = Protocol::tunable_parameters();
    names.emplace_back("input");
    return names;
  }
  bool ranks_candidates() const override { return true; }

 private:
  Targets targets_in(std::span<const Graph> graphs) const override {
    return Targets::of_classes(graphs, class_weights_ == "balanced");
  }

  /// The methods of 0.1 keep their whole matrix unless they are told otherwise.
  Index landmarks_for(const Component& method, Index training) const override {
    return landmarks_ || is<KernelOfParts>(method) ? Protocol::landmarks_for(method, training) : 0;
  }

  Value record(const Experiment& experiment) const override {
    write_predictions(experiment);
    const Scored all = pooled_guesses(experiment);
    const Matrix confusion = all.confusion();
    if (experiment.job.outputs().wants_figures()) {
      add_figures(experiment, all);
    }
    Value metrics = record_folds(experiment, [](const Scored& fold, const Fold& /*split*/,
                                                const Verdict& /*verdict*/) {
      const auto if_any = [](double value) { return std::isnan(value) ? Value() : Value(value); };
      return Value::map({{"accuracy", accuracy(fold.confusion())},
                         {"roc_auc", if_any(fold.roc_auc())},
                         {"average_precision", if_any(fold.average_precision())}});
    });
    const Value* auc = metrics.find("roc_auc");
    const int repeats = 1 + std::ranges::max(experiment.folds, {}, &Fold::repeat).repeat;
    warn_if_at_chance(confusion, auc != nullptr ? auc->real() : 0, repeats,
                      experiment.job.context());
    metrics.set("balanced_accuracy", balanced_accuracy(confusion));
    metrics.set("mcc", matthews_correlation(confusion));
    metrics.set("majority", majority_share(confusion));
    metrics.set("classes", experiment.targets.names);
    metrics.set("confusion", rows_of_counts(confusion));
    return metrics;
  }
};

GROMLET_COMPONENT(Classify, "classify",
                  "Predicts the graphs' classes under nested cross-validation, or a given split.");

}  // namespace

}  // namespace gromlet::predict
