#pragma once

#include <string>
#include <vector>

namespace gromlet {

/// The parts of a graph beyond its nodes and its simple undirected edges.
struct GraphParts {
  bool edge_labels = false;
  bool edge_attributes = false;
  bool arcs = false;
  bool loops = false;
  bool structure = false;  ///< A matrix or coordinates of its own.
  bool responses = false;

  static GraphParts all() { return {true, true, true, true, true, true}; }
  GraphParts operator|(const GraphParts& other) const;
  GraphParts operator&(const GraphParts& other) const;
  GraphParts without(const GraphParts& other) const;
  bool operator==(const GraphParts&) const = default;

  bool any() const { return *this != GraphParts(); }
  /// Whether any of them is in the EdgeTable.
  bool of_edges() const { return edge_labels || edge_attributes || arcs || loops; }
  /// For messages: "edge labels", "directions", ...
  std::vector<std::string> names() const;
};

}  // namespace gromlet
