#include "outcome.hpp"

#include <fmt/core.h>

#include <cmath>
#include <gromlet/toolkit/scores.hpp>
#include <map>

namespace gromlet::classify {
namespace {

double deviation_of(std::span<const double> values) {
  const double mean = mean_of(values);
  double squares = 0;
  for (const double value : values) {
    squares += (value - mean) * (value - mean);
  }
  return std::sqrt(squares / values.size());
}

void write_predictions(Job& job, const Classes& classes, std::span<const Fold> folds,
                       std::span<const Verdict> verdicts) {
  // By repeat and graph: its fold, and its predicted class.
  std::map<std::pair<int, int>, std::pair<int, int>> rows;
  for (std::size_t fold = 0; fold < folds.size(); ++fold) {
    const std::vector<int>& test = folds[fold].split.test;
    for (std::size_t i = 0; i < test.size(); ++i) {
      rows[{folds[fold].repeat, test[i]}] = {folds[fold].number, verdicts[fold].predicted[i]};
    }
  }
  CsvWriter file(job.outputs(), "test_predictions.csv",
                 {"graph", "predicted", "class", "repeat", "fold"});
  for (const auto& [place, answer] : rows) {
    const Graph& graph = job.plain_graphs()[place.second];
    file.text(graph.id).text(classes.names[answer.second]).text(graph.graph_class.value_or(""));
    file.text(std::to_string(place.first)).text(std::to_string(answer.first)).end_row();
  }
  file.commit();
}

Value rows_of_counts(const Matrix& counts) {
  Value rows = Value::list();
  for (Index row = 0; row < counts.rows(); ++row) {
    rows.append(std::vector<long>(counts.row(row).begin(), counts.row(row).end()));
  }
  return rows;
}

/// A map of all that the fold chose: the method's tuned values, then the classifier's.
Value choices_of(const Verdict& verdict, Job& job) {
  Value choices = job.candidates()[verdict.candidate]->choices();
  const Value setting = verdict.setting.describe();
  for (const Value::Member& member : setting.members()) {
    choices.set(member.key, member.value);
  }
  return choices;
}

/// A rare class can be learned without raising the accuracy, so both scores must be at chance.
void warn_if_at_chance(const Matrix& confusion, Index repeats, Context& context) {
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
      !beats_chance(balanced_accuracy(confusion), 1 / classes, classes * classes / inverse_sizes)) {
    context.warn_of_flaw(
        "the accuracy is no better than chance",
        fmt::format("{:.3f} on {:.0f} graphs is not clearly above {:.3f}, the share of the largest "
                    "class; {}",
                    accuracy(confusion), graphs, majority_share(confusion), kCureForChance));
  }
}

}  // namespace

Value record_outcome(Job& job, const Classes& classes, std::span<const Fold> folds,
                     std::span<const Verdict> verdicts) {
  write_predictions(job, classes, folds, verdicts);
  for (Figure figure : verdicts.front().figures) {
    figure.caption +=
        " The model is the first fold's. Its test graphs may be shown without their class.";
    job.outputs().add_figure([figure] { return figure; });
  }

  Matrix confusion(classes.count(), classes.count());
  std::vector<double> accuracies;
  std::map<int, std::vector<double>> by_repeat;
  Value scored_folds = Value::list();
  for (std::size_t number = 0; number < folds.size(); ++number) {
    const Fold& fold = folds[number];
    const Verdict& verdict = verdicts[number];
    double right = 0;
    long tested = 0;
    for (std::size_t i = 0; i < fold.split.test.size(); ++i) {
      if (const int truth = classes.of_graph[fold.split.test[i]]; truth != Classes::kUnlabeled) {
        ++confusion(truth, verdict.predicted[i]);
        right += truth == verdict.predicted[i] ? 1 : 0;
        ++tested;
      }
    }
    if (tested > 0) {
      accuracies.push_back(right / tested);
      by_repeat[fold.repeat].push_back(right / tested);
      scored_folds.append(Value::map(
          {{"repeat", fold.repeat},
           {"fold", fold.number},
           {"training_graphs", fold.split.training.size()},
           {"test_graphs", tested},
           {"accuracy", right / tested},
           {"inner_accuracy", verdict.inner_accuracy ? Value(*verdict.inner_accuracy) : Value()},
           {"chosen", choices_of(verdict, job)}}));
    }
  }
  job.outputs().write_json("folds.json", scored_folds);
  warn_if_at_chance(confusion, std::ssize(by_repeat), job.context());

  Value metrics = Value::map({{"accuracy", mean_of(accuracies)},
                              {"accuracy_spread", deviation_of(accuracies)},
                              {"balanced_accuracy", balanced_accuracy(confusion)},
                              {"majority", majority_share(confusion)}});
  if (by_repeat.size() > 1) {
    std::vector<double> means;
    means.reserve(by_repeat.size());
    for (const auto& [repeat, values] : by_repeat) {
      means.push_back(mean_of(values));
    }
    metrics.set("repeat_spread", deviation_of(means));
  }
  metrics.set("classes", classes.names);
  metrics.set("confusion", rows_of_counts(confusion));
  return metrics;
}

}  // namespace gromlet::classify
