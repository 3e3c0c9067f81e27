#pragma once

// What a graph may hold beyond its nodes and its Adjacency. A component sees the parts that its
// parts_used() names, if the data has them.

#include <cstdint>
#include <gromlet/graph.hpp>

namespace gromlet {

/// The edges with all that is known of them. An edge's index is its position.
///
/// In a Graph they are sorted by their ends, no pair is repeated, and from <= to unless they are
/// directed. An edge that runs both ways is then two arcs.
struct EdgeTable {
  /// How many edges were listed again with other values; the largest are kept.
  struct Conflicts {
    Index weights = 0;
    Index labels = 0;
    Index attributes = 0;
  };

  std::vector<Edge> edges = {};
  bool directed = false;
  std::vector<std::vector<std::string>> labels = {};  ///< labels[column][edge]
  Matrix attributes = {};                             ///< A row per edge, or no columns.

  GraphParts parts() const;
  /// An edge's labels as one text, with tabs between the columns; and back.
  std::string joined_label(std::size_t edge) const;
  void append_label(const std::string& joined);
  /// The listed edges, in that order. One may be listed twice.
  EdgeTable select(std::span<const int> indices) const;
  /// In the form that a Graph holds, with only the `kept` parts.
  EdgeTable tidied(GraphParts kept, Conflicts* conflicts = nullptr) const;
};

/// A real number to predict.
struct GraphResponse {
  std::string name;
  double value = 0;
};

struct GraphDetails {
  /// Empty if the Adjacency says all there is to say of the edges.
  std::optional<EdgeTable> edge_table = {};
  Matrix structure = {};    ///< Dense, from node to node; or empty.
  Matrix coordinates = {};  ///< A row per node, which stand for their distances; or empty.
  std::vector<GraphResponse> responses = {};  ///< Without those that are missing.
  // These two go with the part `responses`.
  std::string group = {};  ///< Graphs of one group, such as a patient's, stay in one fold.
  double importance = 1;   ///< How much it counts in training.

  GraphParts parts() const;
  /// Of all but the part `responses`.
  std::uint64_t fingerprint() const;
  /// Node i becomes the node position[i], whose old number is order[position[i]].
  void renumber(std::span<const int> order, std::span<const int> position);
  /// Throws InputError, naming `graph`, if they do not fit it or are not finite.
  void require_valid(const Graph& graph) const;
};

}  // namespace gromlet
