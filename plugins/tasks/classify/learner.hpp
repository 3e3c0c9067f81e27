#pragma once

// The classifiers, on any kind of representation.

#include "svm.hpp"
#include "views.hpp"

namespace gromlet::classify {

/// A classifier with one value for each of its parameters. Those that it lacks are 0.
struct Setting {
  std::string classifier;
  double c = 0;
  double gamma = 0;
  int neighbors = 0;
  std::string input = {};  ///< What it reads of a dictionary.

  Value describe() const;
};

/// The values to choose from.
struct Grid {
  std::vector<std::string> classifiers = {"auto"};
  std::vector<std::string> inputs = {"embedding", "pooled"};
  std::vector<double> c = {0.1, 1, 10, 100};
  std::vector<double> gamma = {0.5, 2, 8, 32};
  std::vector<int> neighbors = {1, 3, 5, 9, 15};

  /// Those that apply to `method` on so many graphs. Settings that share a kernel are adjacent.
  std::vector<Setting> settings(const Component& method, Index graphs) const;

 private:
  std::vector<std::string> inputs_for(const Component& method, Index graphs) const;
  void add_settings(const std::string& classifier, const std::string& input, bool on_kernel,
                    std::vector<Setting>& all) const;
};

class Learner {
 public:
  /// Every scale is taken from the training graphs of `pool`.
  Learner(View view, Split pool, const Classes& classes, Context& context);

  /// For each of `splits`, which lie within the pool, the classes of its test graphs.
  std::vector<std::vector<int>> predict(const Setting& setting, std::span<const Split> splits);

 private:
  void switch_to(const std::string& input);
  Representation::Kind kind() const { return input_.representation->kind; }
  double value(int graph, int training_graph) const {
    return input_.representation->values(graph, input_.column_of[training_graph]);
  }
  /// Smaller is nearer. For a kernel it leaves out the graph's own term, which changes no ranking.
  double dissimilarity(int graph, int training_graph) const;

  Svm kernel_svm() const;
  Svm radial_svm(double gamma) const;
  std::vector<int> vote(const Split& split, int neighbors) const;
  std::vector<int> own_predictions(const Split& split) const;

  View view_;
  View input_;  // The view, or the distances between its pooled graphs.
  Split pool_;
  const Classes& classes_;
  Context& context_;
  Matrix points_;  // The embedding, standardised.
  std::optional<Svm> svm_;
  double svm_gamma_ = 0;
};

}  // namespace gromlet::classify
