#pragma once

// What a fold may see of the graphs. All that keeps test graphs out of fitting is here.

#include <gromlet/interfaces/task.hpp>
#include <gromlet/toolkit/kernel_of_parts.hpp>

namespace gromlet::classify {

/// Every graph under a method that was fitted for one fold.
struct View {
  std::shared_ptr<const Representation> representation;
  std::vector<int> column_of;         ///< In a kernel or distance; −1 for graphs that have none.
  bool columns_share_a_unit = false;  ///< In an embedding.
  std::vector<View> parts = {};       ///< What was prepared for each part of a KernelOfParts.
};

/// One candidate, fitted again for each set of held-out graphs where that makes a difference.
class Views {
 public:
  /// Transductive fitting sees the held-out graphs; no fitting sees their classes.
  Views(const Candidate& candidate, std::span<const Graph> graphs, bool transductive,
        Context& context);

  /// For each of `held_out`, what is better made before the folds start, by all threads and
  /// processes: a view that folds share, the distances under a kernel, or nothing.
  std::vector<View> prepare(std::span<const std::vector<int>> held_out) const;
  /// `prepared` is what prepare() gave for `held_out`, or empty.
  View without(std::span<const int> held_out, const View& prepared = {}) const;

 private:
  struct Sight {
    std::vector<Graph> graphs;  ///< All, with features, and without the held-out classes.
    std::vector<int> visible;   ///< Those that may be fitted on.
  };

  struct Part {
    std::shared_ptr<const MethodPart> part;
    std::shared_ptr<const Candidate> candidate;
    std::shared_ptr<const Views> views;
  };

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
  bool transductive_;
  Context& context_;
  const KernelOfParts* composed_;  // The method, if it is one.
  std::vector<Part> parts_;
};

}  // namespace gromlet::classify
