#pragma once

#include "learner.hpp"

namespace gromlet::classify {

/// What one fold chose from its training graphs, and what it then said of its test graphs.
struct Verdict {
  Index candidate = 0;
  Setting setting;
  std::optional<double> inner_accuracy;  ///< Empty if there was nothing to choose.
  std::vector<int> predicted;
  std::vector<Figure> figures = {};  ///< Of the chosen model, for the first fold.
};

/// Throws InputError unless there is memory for a kernel's or distance's matrix, and for LIBSVM's
/// copy of it for one fold.
void require_matrices_fit(const Component& method, const std::vector<Setting>& settings,
                          Index training, Index tested, Index graphs);

/// Nested cross-validation over the job's candidates and a grid of classifiers.
struct CrossValidation {
  std::vector<Verdict> run(std::span<const Fold> folds) const;

  Job& job;
  const Classes& classes;
  const Grid& grid;
  bool transductive = false;
};

}  // namespace gromlet::classify
