#pragma once

#include <gromlet/graph.hpp>

namespace gromlet::formats {

/// What any of the graphs has, so that a writer gives all of them the same fields.
struct Contents {
  /// The node fields that hold a graph's own structure, a list of numbers each.
  static constexpr const char* kStructureField = "structure_row";
  static constexpr const char* kCoordinatesField = "structure_coordinates";

  explicit Contents(const GraphStream& graphs);

  /// Names that the sources find unasked.
  std::vector<std::string> labels;
  std::vector<std::string> attributes;
  bool weights = false;
  bool masses = false;
  bool classes = false;
  bool splits = false;

  GraphParts parts;
  std::vector<std::string> edge_labels;
  std::vector<std::string> edge_attributes;
  std::vector<std::string> responses;  ///< By their own names.

  /// The response's name, changed if another field of a graph has it.
  static std::string field_of_response(const std::string& name);
};

}  // namespace gromlet::formats
