#pragma once

#include <gromlet/archive.hpp>

#include "targets.hpp"

namespace gromlet::predict {

/// A fitted learner, which needs only a graph's row of the kernel.
struct Machine {
  /// `nearness` is read by `neighbors` alone: for each column, a number that is smaller if it is
  /// nearer.
  void add_guess(std::span<const double> row, std::span<const double> nearness,
                 Guesses& guesses) const;
  Archive save() const;
  static Machine load(const Archive& saved, Index columns, Index outputs, bool gives_classes);

  bool gives_classes = false;
  /// A row for each output, and a column for each of the kernel's. For neighbours, their targets.
  Matrix weights = {};
  std::vector<double> offsets = {};
  /// For an SVM on classes: each output's two classes, of which a value above 0 speaks for the
  /// first.
  Matrix duels = {};
  Index outputs = 0;  ///< Classes or responses.
  int neighbors = 0;
  std::vector<double> votes = {};  ///< For neighbours: the weight of each column.
};

/// Sets each class's score to its worst margin in `duels`, and returns the class that wins most.
int settle_duels(const Matrix& duels, std::span<const double> margins, std::span<double> scores);

}  // namespace gromlet::predict
