#pragma once

#include <gromlet/graph.hpp>

namespace gromlet {

/// The graphs' classes, as numbers.
struct Classes {
  static constexpr int kUnlabeled = -1;

  explicit Classes(std::span<const Graph> graphs);
  explicit Classes(const GraphStream& graphs);

  Index count() const { return std::ssize(names); }
  /// Whether they look like measurements: numbers that seldom repeat.
  bool real_valued() const;
  /// Throws InputError if they do.
  void require_discrete() const;

  std::vector<std::string> names;
  std::vector<int> sizes;
  std::vector<int> of_graph;  ///< A position in `names`, or kUnlabeled.
  std::vector<int> labeled;   ///< The graphs that have a class.
};

}  // namespace gromlet
