#pragma once

// What a fold may see of the graphs. All that keeps test graphs out of fitting is here.

#include <gromlet/interfaces/task.hpp>
#include <gromlet/toolkit/kernel_of_parts.hpp>

namespace gromlet::predict {

/// Every graph under a method that was fitted for one fold.
struct View {
  bool has_columns_for(std::span<const int> graphs) const;
  std::vector<int> graphs_by_column() const;

  std::shared_ptr<const Representation> representation;
  std::vector<int> column_of;         ///< In a kernel or distance; −1 for graphs that have none.
  bool columns_share_a_unit = false;  ///< In an embedding.
  std::shared_ptr<const KernelModel> model = {};  ///< Under Views::through_models().
  std::vector<View> parts = {};  ///< What was prepared for each part of a KernelOfParts.
};

/// What is fitted on the held-out graphs too. No fitting sees their targets.
enum class Sharing { kNothing, kFeatures, kAll };

/// One candidate, fitted again for each set of held-out graphs where that makes a difference.
class Views {
 public:
  Views(const Candidate& candidate, std::span<const Graph> graphs, Sharing sharing,
        Context& context);
  /// Each view is the rows of a model that can be saved: the method as a kernel, fitted on those of
  /// `labeled` that are not held out, or on a sample of so many `landmarks` of them.
  static Views through_models(const Candidate& candidate, std::span<const Graph> graphs,
                              std::span<const int> labeled, Index landmarks, Context& context);

  /// The parts of a KernelOfParts, as a pipeline has them; or null.
  Value parts(const View& prepared) const;

  /// For each of `held_out`, what is better made before the folds start, by all threads and
  /// processes: a view that folds share, the distances under a kernel, or nothing.
  std::vector<View> prepare(std::span<const std::vector<int>> held_out) const;
  /// `prepared` is what prepare() gave for `held_out`, or empty.
  View without(std::span<const int> held_out, const View& prepared = {}) const;

 private:
  struct Sight {
    std::vector<Graph> graphs;  ///< All, with features, and without the held-out targets.
    std::vector<int> visible;   ///< Those that may be fitted on.
  };

  struct Part {
    std::shared_ptr<const MethodPart> part;
    std::shared_ptr<const Candidate> candidate;
    std::shared_ptr<const Views> views;
  };

  Views(const Candidate& candidate, std::span<const Graph> graphs, Context& context)
      : candidate_(candidate), graphs_(graphs), context_(context) {}

  View from_model(std::span<const int> held_out) const;
  View from_parts(std::span<const int> held_out, const View& prepared) const;
  std::vector<int> visible(std::span<const int> held_out) const;
  Sight sight(std::span<const int> held_out) const;
  View view(const Sight& sight) const;
  View with_columns(std::shared_ptr<const Representation> representation,
                    std::span<const int> columns) const;
  /// Whether each fold's features compare graphs as those of `whole` do.
  std::vector<char> keep_features(const Sight& whole,
                                  std::span<const std::vector<int>> held_out) const;

  const Candidate& candidate_;
  std::span<const Graph> graphs_;
  Sharing sharing_ = Sharing::kNothing;
  Context& context_;
  const KernelOfParts* composed_ = nullptr;  // The method, if it is one.
  std::vector<Part> parts_;
  std::span<const int> labeled_;  // Empty unless views come through models.
  Index landmarks_ = 0;
};

}  // namespace gromlet::predict
