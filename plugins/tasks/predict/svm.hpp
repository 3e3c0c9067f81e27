#pragma once

#include <svm.h>

#include <functional>
#include <memory>

#include "machine.hpp"
#include "splits.hpp"

namespace gromlet::predict {

/// Graphs as LIBSVM reads them, made once for all the splits and values of C that use them.
class Svm {
 public:
  /// With the kernel of each graph in `pool` to each of its training graphs.
  Svm(const Split& pool, const std::function<double(int graph, int training_graph)>& kernel);
  /// With exp(−gamma·‖x − y‖²) on a row per graph, computed as needed: slower, but in linear
  /// memory.
  Svm(const Matrix& points, double gamma);

  /// For split.test. `split` must lie within the pool.
  Guesses predict(const Split& split, const Targets& targets, double c) const;
  /// For the first constructor, with a column for each of the pool's `training` graphs.
  Machine fit(std::span<const int> training, const Targets& targets, double c) const;

  /// The memory that the first constructor takes.
  static double bytes_for(Index training, Index tested);

 private:
  struct Fitted;
  /// On the classes, or on one response.
  Fitted train(std::span<const int> graphs, const Targets& targets, Index response, double c) const;

  std::vector<std::vector<svm_node>> rows_;  // By graph.
  svm_parameter parameter_{};
};

}  // namespace gromlet::predict
