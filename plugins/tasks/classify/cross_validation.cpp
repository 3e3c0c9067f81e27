#include "cross_validation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/interfaces/dictionary.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/toolkit/representation.hpp>

namespace gromlet::classify {
namespace {

/// One candidate on any fold.
struct Trial {
  static constexpr double kNotScored = -1;

  /// Adds each setting's count of right answers on `splits`.
  void score(Learner& learner, std::span<const Split> splits, std::vector<double>& right) const {
    for (std::size_t setting = 0; setting < settings.size(); ++setting) {
      const auto predicted = learner.predict(settings[setting], splits);
      for (std::size_t i = 0; i < splits.size(); ++i) {
        for (std::size_t j = 0; j < predicted[i].size(); ++j) {
          right[setting] += predicted[i][j] == classes.of_graph[splits[i].test[j]] ? 1 : 0;
        }
      }
    }
  }

  /// The best inner accuracy, the position of the setting that had it, then the predictions.
  std::vector<double> run(const Fold& fold, const View& prepared) const {
    std::optional<Learner> fitted;
    const auto learner = [&]() -> Learner& {
      if (!fitted) {
        fitted.emplace(views.without(fold.split.test, prepared), fold.split, classes, context);
      }
      return *fitted;
    };
    std::vector<double> right(settings.size());
    double tested = 0;
    if (has_rivals || settings.size() > 1) {
      for (const Split& inner : fold.inner) {
        tested += inner.test.size();
        if (refits) {
          std::vector<int> held_out = fold.split.test;
          held_out.insert(held_out.end(), inner.test.begin(), inner.test.end());
          Learner refitted(views.without(held_out), inner, classes, context);
          score(refitted, std::span(&inner, 1), right);
        }
      }
      if (!refits) {
        score(learner(), fold.inner, right);
      }
    }
    const Index best = std::ranges::max_element(right) - right.begin();
    std::vector<double> packed = {tested > 0 ? right[best] / tested : kNotScored,
                                  static_cast<double>(best)};
    if (!fold.split.test.empty()) {
      const auto predicted = learner().predict(settings[best], std::span(&fold.split, 1));
      packed.insert(packed.end(), predicted.front().begin(), predicted.front().end());
    }
    return packed;
  }

  Views views;
  std::vector<Setting> settings;
  const Classes& classes;
  Context& context;
  bool has_rivals = false;
  /// Whether the method is fitted again for each inner split.
  bool refits = false;
};

void offer_shortcuts(const Candidate& candidate, Index candidates, std::span<const Fold> folds,
                     bool transductive, Context& context) {
  if (!transductive && folds.size() > 1 && !is_supervised(candidate.method()) &&
      !is_pairwise(candidate.method())) {
    context.offer_shortcut(
        "set 'protocol: transductive', which fits once on all graphs, without their classes");
  }
  if (candidates > 1) {
    context.offer_shortcut(fmt::format("tune fewer values; there are {} combinations", candidates));
  }
  if (folds.size() > 3) {
    context.offer_shortcut("set fewer 'folds' or 'repeats'");
  }
}

}  // namespace

void require_matrices_fit(const Component& method, const std::vector<Setting>& settings,
                          Index training, Index tested, Index graphs) {
  if (method.abilities().gives_embedding()) {
    return;
  }
  const double columns = is_pairwise(method) ? graphs : graphs - tested;
  const bool uses_svm = std::ranges::count(settings, "svm", &Setting::classifier) > 0;
  require_memory(
      sizeof(double) * graphs * columns + (uses_svm ? Svm::bytes_for(training, tested) : 0),
      fmt::format("classifying {} graphs by their matrix", graphs),
      "keep fewer graphs with data.limit, or use a dictionary");
}

std::vector<Verdict> CrossValidation::run(std::span<const Fold> folds) const {
  const std::vector<const Candidate*> candidates = job.candidates();
  const bool has_rivals = candidates.size() > 1;
  std::vector<std::vector<int>> held_out;
  for (const Fold& fold : folds) {
    held_out.push_back(fold.split.test);
  }

  // Candidate by candidate, so that only one shared matrix need be in memory.
  std::vector<Verdict> verdicts(folds.size());
  const auto progress =
      has_rivals ? job.context().progress("candidates", std::ssize(candidates)) : nullptr;
  for (Index number = 0; number < std::ssize(candidates); ++number) {
    const Candidate& candidate = *candidates[number];
    // Scored on classes that it has learned, the most overfitted model would win.
    const bool refits =
        is_supervised(candidate.method()) && (has_rivals || grid.classifiers.size() > 1);
    const Trial trial{Views(candidate, job.plain_graphs(), transductive, job.context()),
                      grid.settings(candidate.method(), std::ssize(job.plain_graphs())),
                      classes,
                      job.context(),
                      has_rivals,
                      refits};
    require_matrices_fit(candidate.method(), trial.settings,
                         std::ssize(folds.front().split.training),
                         std::ssize(folds.front().split.test), std::ssize(job.plain_graphs()));
    offer_shortcuts(candidate, std::ssize(candidates), folds, transductive, job.context());
    const std::vector<View> prepared = trial.views.prepare(held_out);
    const auto compute = [&](Index fold) { return trial.run(folds[fold], prepared[fold]); };
    const auto collect = [&](Index fold, std::span<const double> packed) {
      Verdict verdict{number,
                      trial.settings[static_cast<Index>(packed[1])],
                      packed[0] == Trial::kNotScored ? std::nullopt : std::optional(packed[0]),
                      {packed.begin() + 2, packed.end()}};
      if (number == 0 || verdict.inner_accuracy > verdicts[fold].inner_accuracy) {
        if (fold == 0 && prepared[0].representation) {
          verdict.figures = prepared[0].representation->figures;
        }
        verdicts[fold] = std::move(verdict);
      }
    };
    job.context().run({"folds", std::ssize(folds), compute, collect});
    if (progress) {
      progress->advance();
    }
  }
  return verdicts;
}

}  // namespace gromlet::classify
