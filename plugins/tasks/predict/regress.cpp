#include <fmt/core.h>

#include <algorithm>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/scores.hpp>
#include <gromlet/words.hpp>

#include "figures.hpp"
#include "outcome.hpp"

namespace gromlet::predict {
namespace {

void write_values(const Experiment& experiment) {
  const Targets& targets = experiment.targets;
  CsvWriter file(experiment.job.outputs(), "test_predictions.csv",
                 {"graph", "predicted", "true", "repeat", "fold", "response", "lower", "upper"});
  for (const TestRow& row : test_rows(experiment)) {
    for (Index response = 0; response < targets.count(); ++response) {
      const double guess = row.scores()[response];
      const double reach = row.verdict->calibration[response];
      file.text(experiment.job.plain_graphs()[row.graph].id).number(guess);
      file.text(targets.is_known(row.graph, response)
                    ? format_real(targets.values(row.graph, response))
                    : "");
      file.text(std::to_string(row.fold->repeat)).text(std::to_string(row.fold->number));
      file.text(targets.names[response]).number(guess - reach).number(guess + reach).end_row();
    }
  }
  file.commit();
}

/// The same graphs, with the means of the training graphs as the guesses.
Scored guessing_the_mean(const Scored& scored, std::span<const int> training) {
  const Targets& targets = scored.targets;
  std::vector<double> means(targets.count());
  for (Index response = 0; response < targets.count(); ++response) {
    double count = 0;
    for (const int graph : training) {
      if (targets.is_known(graph, response)) {
        means[response] += (targets.values(graph, response) - means[response]) / ++count;
      }
    }
  }
  Scored plain{targets, scored.graphs};
  while (plain.guesses.scores.rows() < std::ssize(plain.graphs)) {
    plain.guesses.scores.append_row(means);
  }
  return plain;
}

/// Each is the mean over the responses that the fold has.
Value fold_metrics(const Scored& scored, const Fold& fold, const Verdict& verdict) {
  const Targets& targets = scored.targets;
  const Scored plain = guessing_the_mean(scored, fold.split.training);
  Matrix rows;
  for (Index response = 0; response < targets.count(); ++response) {
    const Scored::Errors own = scored.errors(response);
    double covered = 0;
    for (Index i = 0; i < std::ssize(scored.graphs); ++i) {
      const double error =
          std::abs(scored.guesses.scores(i, response) - targets.values(scored.graphs[i], response));
      covered += error <= verdict.calibration[response] ? 1 : 0;
    }
    if (own.count > 0) {
      const Scored::Errors base = plain.errors(response);
      rows.append_row({{own.rmse, own.mae, base.rmse, base.mae, covered / own.count}});
    }
  }
  const Matrix columns = rows.transposed();
  Value metrics = Value::map();
  for (const char* name : {"rmse", "mae", "rmse_of_mean", "mae_of_mean", "coverage"}) {
    metrics.set(name, mean_of(columns.row(std::ssize(metrics.members()))));
  }
  return metrics;
}

void add_value_figures(const Experiment& experiment, const Scored& all) {
  const Targets& targets = experiment.targets;
  experiment.job.outputs().add_figure(
      [figure = response_figure(all, experiment.job.plain_graphs())] { return figure; });
  add_shared_figures(
      experiment,
      [&](const TestRow& row) { return std::abs(row.scores()[0] - targets.values(row.graph, 0)); },
      [](const TestRow& row) { return fmt::format("{:.3g}", row.scores()[0]); },
      [&](int graph) {
        return targets.is_known(graph, 0) ? fmt::format("true {:.3g}", targets.values(graph, 0))
                                          : "";
      });
}

class Regress final : public Protocol {
 public:
  Regress() : Protocol("regressor") {}
  bool yields_its_name() const override { return true; }

  void declare(Schema& schema) override {
    Protocol::declare(schema);
    declare_tuning(schema, {"auto", "ridge", "svm", "neighbors"}, {"rmse", "mae"});
  }

  std::optional<std::string> refuses(const Component& method) const override {
    return method.abilities().supervised
               ? std::optional("the method learns from classes, and not from responses")
               : std::nullopt;
  }

  std::vector<DeclaredScore> declared_scores(const Value& metrics) const override {
    const auto error = [&](const std::string& name) {
      return DeclaredScore{.metric = name,
                           .better = DeclaredScore::Better::kLower,
                           .chance = metrics.at(name + "_of_mean").real(),
                           .baselines = {name + "_of_mean"},
                           .is_fraction = false};
    };
    std::vector<DeclaredScore> scores = {
        error("rmse"), error("mae"), {.metric = "r2", .chance = 0}};
    if (metrics.at("folds").integer() > 1) {
      scores[0].spread = metrics.at("rmse_spread").real();
    }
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
    return Targets::of_responses(graphs);
  }

  Value record(const Experiment& experiment) const override {
    write_values(experiment);
    const Scored all = pooled_guesses(experiment);
    if (experiment.job.outputs().wants_figures()) {
      add_value_figures(experiment, all);
    }
    Value metrics = record_folds(experiment, fold_metrics);
    Value responses = Value::map();
    std::vector<double> explained;
    for (Index response = 0; response < experiment.targets.count(); ++response) {
      if (const auto [count, rmse, mae, deviation] = all.errors(response); count > 0) {
        explained.push_back(deviation > 0 ? 1 - std::pow(rmse / deviation, 2) : 0);
        responses.set(experiment.targets.names[response],
                      Value::map({{"rmse", rmse}, {"mae", mae}, {"r2", explained.back()}}));
      }
    }
    metrics.set("r2", mean_of(explained));
    metrics.set("responses", responses);
    // By chance, R² reaches about 4 / graphs.
    if (mean_of(explained) * all.graphs.size() < 4 &&
        metrics.at("rmse").real() > 0.9 * metrics.at("rmse_of_mean").real()) {
      experiment.job.context().warn_of_flaw(
          "the predictions are no better than the mean",
          fmt::format("R² is {:.3f}; {}", mean_of(explained), kCureForChance));
    }
    return metrics;
  }
};

GROMLET_COMPONENT(
    Regress, "regress",
    "Predicts the graphs' responses under nested cross-validation, or a given split.");

}  // namespace

}  // namespace gromlet::predict
