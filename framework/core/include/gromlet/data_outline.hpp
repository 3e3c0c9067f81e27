#pragma once

#include <gromlet/graph.hpp>
#include <gromlet/interfaces/feature_step.hpp>

namespace gromlet {

/// What is known of the data before any work starts.
struct DataOutline {
  /// As they were read, without features. A pass over streamed graphs reads them again.
  const GraphStream& graphs;
  NodeFields fields = {};
  Index nodes = 0;  ///< Of all graphs together.
  Index largest_graph = 0;
  Index second_largest_graph = 0;  ///< 0 if there is one graph.
  bool has_negative_weights = false;
  GraphParts parts = {};  ///< That any of the graphs has.
  Index edge_label_columns = 0;

  /// For check_data(): throws InputError if there are none.
  void require_edge_labels() const;
};

}  // namespace gromlet
