#pragma once

#include "learner.hpp"

namespace gromlet::predict {

/// What one fold chose from its training graphs, and what it then said of its test graphs.
struct Verdict {
  Index candidate = 0;
  Setting setting;
  double inner_merit = 0;  ///< See Scored::merit().
  bool had_a_choice = false;
  std::vector<double> calibration = {};
  Guesses guesses = {};              ///< With probabilities as the scores of classes.
  std::vector<int> nearest = {};     ///< For each test graph, a training graph.
  std::vector<Figure> figures = {};  ///< Of the chosen model, for the first fold.
  Value parts = {};                  ///< Of a KernelOfParts, for the first fold.
  View view = {};                    ///< Kept for a lone fold, if it came through a model.
};

/// Throws InputError unless there is memory for a kernel's or distance's matrix, and for LIBSVM's
/// copy of it for one fold.
void require_matrices_fit(const Component& method, const std::vector<Setting>& settings,
                          Index training, Index tested, Index graphs);

/// Nested cross-validation over the job's candidates and a grid of learners.
struct CrossValidation {
  std::vector<Verdict> run(std::span<const Fold> folds) const;

  Job& job;
  const Targets& targets;
  const Grid& grid;
  std::string metric;
  Sharing sharing = Sharing::kNothing;
  /// For a method and so many training graphs: how many to compare graphs with; 0 for all.
  std::function<Index(const Component&, Index)> landmarks;
  bool through_models = false;
};

}  // namespace gromlet::predict
