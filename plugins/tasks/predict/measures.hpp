#pragma once

// How well guesses match the targets.

#include "targets.hpp"

namespace gromlet::predict {

/// Guesses for the listed graphs. Those whose target is unknown do not count.
struct Scored {
  Matrix confusion() const;
  /// For two classes that of the positive one, and else the mean of each against the rest. NaN if
  /// the graphs are all of one class.
  double roc_auc() const;
  double average_precision() const;

  struct Errors {
    double count = 0;
    double rmse = 0;
    double mae = 0;
    double deviation = 0;  ///< Of the true values.
  };
  Errors errors(Index response) const;

  /// The named metric, signed so that more is better. Several responses count alike, whatever their
  /// units.
  double merit(const std::string& metric) const;

  /// The scores of one class, for its own graphs and for the others.
  std::pair<std::vector<double>, std::vector<double>> sides_of(Index column) const;

  const Targets& targets;
  std::vector<int> graphs = {};
  Guesses guesses = {};
};

/// Of two classes: the later if they are numbers or truth values, and else the rarer.
Index positive_class(const Targets& targets);
double matthews_correlation(const Matrix& confusion);
double deviation_of(std::span<const double> values);

}  // namespace gromlet::predict
