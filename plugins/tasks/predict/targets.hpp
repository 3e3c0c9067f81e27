#pragma once

#include <cmath>
#include <gromlet/graph.hpp>

namespace gromlet::predict {

/// What is to be predicted: the graphs' classes, or their responses.
struct Targets {
  static constexpr int kUnlabeled = -1;

  /// Throws InputError unless there are at least two classes, and they are not measurements.
  static Targets of_classes(std::span<const Graph> graphs, bool is_balanced);
  /// Without responses, classes that are numbers serve as one. Throws InputError if there is none.
  static Targets of_responses(std::span<const Graph> graphs);

  Index count() const { return std::ssize(names); }
  bool is_known(int graph, Index column) const { return !std::isnan(values(graph, column)); }
  double weight(int graph) const {
    return importance[graph] * (are_classes ? class_weights[stratum[graph]] : 1);
  }
  bool have_equal_importance() const;

  bool are_classes = false;
  std::vector<std::string> names = {};
  /// A row per graph: 1 for its class and 0 for the others, or its responses. NaN is unknown.
  Matrix values = {};
  /// What folds get equal shares of: each graph's class, or a range of its response; or kUnlabeled.
  std::vector<int> stratum = {};
  std::vector<int> sizes = {};          ///< Of the strata.
  std::vector<int> labeled = {};        ///< The graphs of which something is known.
  std::vector<double> importance = {};  ///< With a mean of 1 over those.
  std::vector<double> class_weights = {};
};

/// What a learner says of some graphs, a row each.
struct Guesses {
  void append(const Guesses& more);

  Matrix scores =
      {};  ///< The responses; or for each class, a number that is larger if it is likelier.
  std::vector<int> classes = {};  ///< Empty for responses.
};

}  // namespace gromlet::predict
