#pragma once

#include <gromlet/graph.hpp>

namespace gromlet::composition {

/// What `auto` knows of the graphs. It holds nothing that is to be predicted.
struct Survey {
  explicit Survey(std::span<const Graph> all);

  Index graphs = 0;
  Index label_columns = 0;
  Index distinct_labels = 0;
  bool has_attributes = false;
  bool has_edges = false;
  bool is_complete = true;  ///< Every pair is linked, as in a matrix of distances.
  bool has_edge_labels = false;
  bool has_weights = false;
  bool has_negative_weights = false;
  bool has_structure = false;
  /// In edges, the longest paths of which there are few enough to count.
  int path_length = 0;

  // Estimates for one fit to all graphs, in seconds on one core of about 3 GHz.
  double seconds_for_shortest_paths = 0;
  double seconds_for_mlg = 0;
  double seconds_for_transport = 0;
  double seconds_for_fgw = 0;
};

}  // namespace gromlet::composition
