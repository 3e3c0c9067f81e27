#pragma once

// For models that keep graphs, or must be given graphs like those they were fitted on.

#include <gromlet/archive.hpp>
#include <gromlet/graph.hpp>

namespace gromlet {

/// How many feature columns of each kind a model was fitted on.
struct FeatureShape {
  FeatureShape() = default;
  explicit FeatureShape(const Features& features)
      : dense(features.dense.columns()), indicators(features.indicator_columns) {}
  explicit FeatureShape(const Archive& saved);

  void save(Archive& archive) const;
  Index columns() const { return dense + indicators; }
  /// Throws InputError if a graph has other columns.
  void require(std::span<const Graph> graphs) const;

  Index dense = 0;
  Index indicators = 0;
};

/// The edges, masses, features and details of one or more graphs; not what is to be predicted.
Archive save_graphs(std::span<const Graph> graphs);
std::vector<Graph> load_graphs(const Archive& saved);

/// A stored number that must be whole and in [0, end).
Index stored_index(double value, Index end);

}  // namespace gromlet
