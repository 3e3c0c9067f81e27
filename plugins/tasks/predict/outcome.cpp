#include "outcome.hpp"

#include <algorithm>
#include <gromlet/toolkit/scores.hpp>
#include <map>

namespace gromlet::predict {

std::vector<TestRow> test_rows(const Experiment& experiment) {
  std::vector<TestRow> rows;
  for (std::size_t number = 0; number < experiment.folds.size(); ++number) {
    const Fold& fold = experiment.folds[number];
    for (Index place = 0; place < std::ssize(fold.split.test); ++place) {
      rows.push_back({fold.split.test[place], &fold, &experiment.verdicts[number], place});
    }
  }
  std::ranges::sort(rows, {},
                    [](const TestRow& row) { return std::pair(row.fold->repeat, row.graph); });
  return rows;
}

Scored pooled_guesses(const Experiment& experiment) {
  Scored all{experiment.targets};
  for (std::size_t number = 0; number < experiment.folds.size(); ++number) {
    const std::vector<int>& test = experiment.folds[number].split.test;
    all.graphs.insert(all.graphs.end(), test.begin(), test.end());
    all.guesses.append(experiment.verdicts[number].guesses);
  }
  return all;
}

Value choices_of(const Verdict& verdict, Job& job, const std::string& learner_key) {
  Value choices = job.candidates()[verdict.candidate]->choices();
  const Value setting = verdict.setting.describe(learner_key);
  for (const Value::Member& member : setting.members()) {
    choices.set(member.key, member.value);
  }
  return choices;
}

Value record_folds(const Experiment& experiment, const FoldMetrics& metrics_of) {
  const Targets& targets = experiment.targets;
  std::vector<std::pair<std::string, std::vector<double>>> series;
  std::map<int, std::vector<double>> by_repeat;
  Value listed = Value::list();
  for (std::size_t number = 0; number < experiment.folds.size(); ++number) {
    const Fold& fold = experiment.folds[number];
    const Verdict& verdict = experiment.verdicts[number];
    const long tested = std::ranges::count_if(
        fold.split.test, [&](int graph) { return targets.stratum[graph] != Targets::kUnlabeled; });
    if (tested == 0) {
      continue;
    }
    Value entry = Value::map({{"repeat", fold.repeat},
                              {"fold", fold.number},
                              {"training_graphs", fold.split.training.size()},
                              {"test_graphs", tested}});
    const Value own = metrics_of({targets, fold.split.test, verdict.guesses}, fold, verdict);
    series.resize(own.members().size());
    for (std::size_t at = 0; at < series.size(); ++at) {
      const Value::Member& metric = own.members()[at];
      series[at].first = metric.key;
      if (metric.value.is_number()) {
        series[at].second.push_back(metric.value.real());
        entry.set(metric.key, metric.value);
      }
    }
    by_repeat[fold.repeat].push_back(series[0].second.back());
    entry.set("inner_" + experiment.metric,
              verdict.had_a_choice
                  ? Value(targets.are_classes ? verdict.inner_merit : -verdict.inner_merit)
                  : Value());
    entry.set("chosen", choices_of(verdict, experiment.job, experiment.learner_key));
    listed.append(std::move(entry));
  }
  experiment.job.outputs().write_json("folds.json", listed);

  Value means = Value::map();
  for (const auto& [name, values] : series) {
    if (!values.empty()) {
      means.set(name, mean_of(values));
    }
    if (name == series[0].first) {
      means.set(name + "_spread", deviation_of(values));
    }
  }
  if (by_repeat.size() > 1) {
    std::vector<double> of_repeats;
    of_repeats.reserve(by_repeat.size());
    for (const auto& [repeat, values] : by_repeat) {
      of_repeats.push_back(mean_of(values));
    }
    means.set("repeat_spread", deviation_of(of_repeats));
  }
  if (const Value& parts = experiment.verdicts.front().parts; !parts.is_null()) {
    means.set("parts", parts);
  }
  return means;
}

void add_shared_figures(const Experiment& experiment,
                        const std::function<double(const TestRow&)>& error,
                        const std::function<std::string(const TestRow&)>& guess_text,
                        const std::function<std::string(int graph)>& truth_text) {
  constexpr std::size_t kShown = 4;
  Outputs& outputs = experiment.job.outputs();
  for (Figure figure : experiment.verdicts.front().figures) {
    figure.caption +=
        " The model is the first fold's. Its test graphs may be shown without their class.";
    outputs.add_figure([figure] { return figure; });
  }
  std::vector<TestRow> rows = test_rows(experiment);
  std::erase_if(rows,
                [&](const TestRow& row) { return row.fold->repeat > 0 || !(error(row) > 0); });
  std::ranges::stable_sort(rows, std::greater(), error);
  rows.resize(std::min(rows.size(), kShown));
  Figure worst{"errors",
               "The worst errors",
               "Above are test graphs, and below each is its nearest training graph.",
               {},
               std::ssize(rows)};
  const auto graphs = experiment.job.plain_graphs();
  for (const TestRow& row : rows) {
    worst.panels.push_back({drawing_of(graphs[row.graph]), graphs[row.graph].id,
                            truth_text(row.graph) + ", predicted " + guess_text(row)});
  }
  for (const TestRow& row : rows) {
    const int nearest = row.verdict->nearest[row.place];
    worst.panels.push_back({drawing_of(graphs[nearest]), graphs[nearest].id, truth_text(nearest)});
  }
  outputs.add_figure([worst] { return worst; });
}

}  // namespace gromlet::predict
