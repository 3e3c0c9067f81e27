#pragma once

// What classify and regress share of their files and figures.

#include "measures.hpp"
#include "protocol.hpp"

namespace gromlet::predict {

/// One guess for one graph.
struct TestRow {
  int graph = 0;
  const Fold* fold = nullptr;
  const Verdict* verdict = nullptr;
  Index place = 0;  ///< Among the fold's test graphs.

  std::span<const double> scores() const { return verdict->guesses.scores.row(place); }
};

/// By repeat, and then by graph.
std::vector<TestRow> test_rows(const Experiment& experiment);
/// The guesses of all folds together.
Scored pooled_guesses(const Experiment& experiment);

/// Gives a map of a fold's metrics, in which null stands for one that the fold cannot have.
using FoldMetrics = std::function<Value(const Scored&, const Fold&, const Verdict&)>;
/// Writes folds.json, and returns each metric's mean over the folds. The first gets its spread too.
Value record_folds(const Experiment& experiment, const FoldMetrics& metrics_of);
/// A map of all that was chosen: the method's tuned values, then the learner's.
Value choices_of(const Verdict& verdict, Job& job, const std::string& learner_key);

/// The model's own figures, and the graphs with the highest `error` beside their nearest training
/// graphs.
void add_shared_figures(const Experiment& experiment,
                        const std::function<double(const TestRow&)>& error,
                        const std::function<std::string(const TestRow&)>& guess_text,
                        const std::function<std::string(int graph)>& truth_text);

}  // namespace gromlet::predict
