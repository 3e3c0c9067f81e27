#pragma once

#include <gromlet/graph.hpp>

namespace gromlet::formats {

/// What any of the graphs has, so that a writer gives all of them the same fields.
struct Contents {
  explicit Contents(const GraphStream& graphs);

  /// Names that the sources find unasked.
  std::vector<std::string> labels;
  std::vector<std::string> attributes;
  bool weights = false;
  bool masses = false;
  bool classes = false;
  bool splits = false;
};

}  // namespace gromlet::formats
