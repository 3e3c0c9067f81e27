#include "cross_validation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/interfaces/dictionary.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/toolkit/representation.hpp>

#include "calibration.hpp"

namespace gromlet::predict {
namespace {

/// One candidate on any fold.
struct Trial {
  /// Adds each setting's guesses for the test graphs of `splits`.
  void guess(Learner& learner, std::span<const Split> splits, std::vector<Scored>& held_out) const {
    for (std::size_t setting = 0; setting < settings.size(); ++setting) {
      const std::vector<Guesses> guesses = learner.predict(settings[setting], splits);
      for (std::size_t i = 0; i < splits.size(); ++i) {
        Scored& own = held_out[setting];
        own.graphs.insert(own.graphs.end(), splits[i].test.begin(), splits[i].test.end());
        own.guesses.append(guesses[i]);
      }
    }
  }

  /// A Verdict's numbers, packed.
  std::vector<double> run(const Fold& fold, const View& prepared) const {
    Learner learner(views.without(fold.split.test, prepared), fold.split, targets, context);
    // With landmarks there are so many graphs that one inner fold says enough.
    const auto inner =
        std::span(fold.inner)
            .first(std::min(fold.inner.size(), has_landmarks ? 1 : fold.inner.size()));
    std::vector<Scored> held_out(settings.size(), {targets});
    for (const Split& split : refits ? inner : inner.first(0)) {
      std::vector<int> hidden = fold.split.test;
      hidden.insert(hidden.end(), split.test.begin(), split.test.end());
      Learner refitted(views.without(hidden), split, targets, context);
      guess(refitted, std::span(&split, 1), held_out);
    }
    if (!refits) {
      guess(learner, inner, held_out);
    }
    std::vector<double> merits(settings.size());
    if (!inner.empty()) {
      std::ranges::transform(held_out, merits.begin(),
                             [&](const Scored& own) { return own.merit(metric); });
    }
    const Index best = std::ranges::max_element(merits) - merits.begin();
    Archive found;
    found.put_integers("setting", {best});
    found.put_vector("merit", {&merits[best], 1});
    found.put_vector("calibration", calibration_from(held_out[best]));
    const Guesses guesses =
        fold.split.test.empty()
            ? Guesses()
            : learner.predict(settings[best], std::span(&fold.split, 1)).front();
    found.put_matrix("scores", guesses.scores);
    found.put_integers("classes", {guesses.classes.begin(), guesses.classes.end()});
    std::vector<std::int64_t> nearest(fold.split.test.size());
    std::ranges::transform(fold.split.test, nearest.begin(),
                           [&](int graph) { return learner.nearest(graph); });
    found.put_integers("nearest", std::move(nearest));
    return found.packed();
  }

  Verdict verdict_from(std::span<const double> packed) const {
    const Archive found = Archive::unpacked(packed);
    const auto integers = [&](const char* name) {
      return std::vector<int>(found.integers(name).begin(), found.integers(name).end());
    };
    Verdict verdict{.setting = settings[integers("setting")[0]],
                    .inner_merit = found.vector("merit")[0],
                    .calibration = found.vector("calibration"),
                    .guesses = {found.matrix("scores"), integers("classes")},
                    .nearest = integers("nearest")};
    for (Index i = 0; targets.are_classes && i < verdict.guesses.scores.rows(); ++i) {
      to_probabilities(verdict.calibration, verdict.guesses.scores.row(i));
    }
    return verdict;
  }

  void describe(const View& prepared, Verdict& verdict) const {
    if (prepared.representation) {
      verdict.figures = prepared.representation->figures;
    }
    verdict.parts = views.parts(prepared);
  }

  Views views;
  std::vector<Setting> settings;
  const Targets& targets;
  const std::string& metric;
  Context& context;
  bool has_landmarks = false;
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
  const bool uses_svm = std::ranges::count(settings, "svm", &Setting::learner) > 0;
  require_memory(
      sizeof(double) * graphs * columns + (uses_svm ? Svm::bytes_for(training, tested) : 0),
      fmt::format("classifying {} graphs by their matrix", graphs),
      "keep fewer graphs with data.limit, or use a dictionary");
}

std::vector<Verdict> CrossValidation::run(std::span<const Fold> folds) const {
  const std::vector<const Candidate*> candidates = job.candidates();
  const bool has_rivals = candidates.size() > 1;
  const Grid::Rows usual_rows = through_models ? Grid::Rows::kOfModel : Grid::Rows::kOwn;
  const bool compares_fits = has_rivals || grid.learners.size() > 1 || through_models;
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
    const Component& method = candidate.method();
    const auto graphs = job.plain_graphs();
    const Index training = std::ssize(folds.front().split.training);
    const Index limit = landmarks(method, training);
    const Grid::Rows rows = limit > 0 ? Grid::Rows::kOfLandmarks : usual_rows;
    // Scored on classes that it has learned, the most overfitted model would win.
    const bool refits = is_supervised(method) && compares_fits;
    const Trial trial{
        rows == Grid::Rows::kOwn
            ? Views(candidate, graphs, sharing, job.context())
            : Views::through_models(candidate, graphs, targets.labeled,
                                    limit > 0 ? limit : std::ssize(graphs), job.context()),
        grid.settings(method, targets, rows),
        targets,
        metric,
        job.context(),
        limit > 0,
        refits};
    if (rows == Grid::Rows::kOwn) {
      require_matrices_fit(method, trial.settings, training, std::ssize(folds.front().split.test),
                           std::ssize(graphs));
    }
    offer_shortcuts(candidate, std::ssize(candidates), folds, sharing == Sharing::kAll,
                    job.context());
    const std::vector<View> prepared = trial.views.prepare(held_out);
    const auto compute = [&](Index fold) { return trial.run(folds[fold], prepared[fold]); };
    const auto collect = [&](Index fold, std::span<const double> packed) {
      Verdict verdict = trial.verdict_from(packed);
      verdict.candidate = number;
      if (fold == 0) {
        trial.describe(prepared[0], verdict);
      }
      verdict.had_a_choice =
          !folds[fold].inner.empty() && (has_rivals || trial.settings.size() > 1);
      if (number == 0 || verdict.inner_merit > verdicts[fold].inner_merit) {
        verdict.view = through_models ? prepared[fold] : View();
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

}  // namespace gromlet::predict
