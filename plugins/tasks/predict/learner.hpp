#pragma once

// The learners, on any kind of representation.

#include "grid.hpp"
#include "ridge.hpp"
#include "svm.hpp"

namespace gromlet::predict {

class Learner {
 public:
  /// Every scale is taken from the training graphs of `pool`.
  Learner(View view, Split pool, const Targets& targets, Context& context);

  /// For each of `splits`, which lie within the pool, the guesses for its test graphs.
  std::vector<Guesses> predict(const Setting& setting, std::span<const Split> splits);
  /// On a kernel whose columns are the pool's training graphs, or landmarks among them. The machine
  /// takes its values to the power of the setting's gamma, if that is not 0.
  Machine fit(const Setting& setting);
  /// The nearest training graph that has a column, under the last setting.
  int nearest(int graph) const;

 private:
  void switch_to(const Setting& setting);
  Representation::Kind kind() const { return input_.representation->kind; }
  double value(int graph, int training_graph) const {
    return input_.representation->values(graph, input_.column_of[training_graph]);
  }
  /// Smaller is nearer. For a kernel it leaves out the graph's own term, which changes no ranking.
  double dissimilarity(int graph, int training_graph) const;
  double kernel(int graph, int training_graph) const;

  void measure_kernel();
  void prepare_ridge();
  Machine neighbors_among(std::span<const int> training, int count) const;
  Guesses guess(const Setting& setting, const Split& split);
  Guesses own_predictions(const Split& split) const;

  View view_;
  View input_;  // The view, or the distances between its pooled graphs.
  Split pool_;
  std::vector<int> basis_;  // The pool's training graphs that have a column.
  const Targets& targets_;
  Context& context_;
  Matrix points_;         // The embedding, standardised.
  PaddedMatrix between_;  // Their squared distances to the training graphs, unless those are many.
  std::vector<int> training_column_;

  // For the last setting's kernel.
  std::optional<Setting> last_;
  double rate_ = 0;
  double mean_ = 0;
  double variance_ = 1;
  std::optional<Svm> svm_;
  View ridge_kernel_;
  Matrix removed_;  // From an indefinite ridge kernel.
  std::vector<int> landmark_training_;
  std::optional<Ridge> landmark_ridge_;  // Its products serve every penalty.
};

}  // namespace gromlet::predict
