#pragma once

#include <svm.h>

#include <functional>

#include "splits.hpp"

namespace gromlet::classify {

/// Graphs as LIBSVM reads them, made once for all the splits and values of C that use them.
class Svm {
 public:
  /// With the kernel of each graph in `pool` to each of its training graphs.
  Svm(const Split& pool, const std::function<double(int graph, int training_graph)>& kernel);
  /// With exp(−gamma·‖x − y‖²) on a row per graph, computed as needed: slower, but in linear
  /// memory.
  Svm(const Matrix& points, double gamma);

  /// The classes of split.test. `split` must lie within the pool.
  std::vector<int> predict(const Split& split, const Classes& classes, double c) const;

  /// The memory that the first constructor takes.
  static double bytes_for(Index training, Index tested);

 private:
  std::vector<std::vector<svm_node>> rows_;  // By graph.
  svm_parameter parameter_{};
};

}  // namespace gromlet::classify
