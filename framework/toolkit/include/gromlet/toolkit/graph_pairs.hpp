#pragma once

#include <gromlet/graph.hpp>
#include <gromlet/schema.hpp>

namespace gromlet {

/// The parameter `pairs` of a task that works on chosen pairs of graphs.
class GraphPairs {
 public:
  using Pair = std::pair<const Graph*, const Graph*>;

  void declare(Schema& schema);
  void validate(std::vector<Objection>& objections) const;
  /// Throws InputError for an id that no graph has.
  std::vector<Pair> among(std::span<const Graph> graphs) const;

 private:
  Value pairs_ = Value::list();
};

/// Whether it is like [[1, 2], [a, b]].
bool lists_pairs(const Value& value);

}  // namespace gromlet
