#pragma once

#include <gromlet/formats/edges.hpp>

#include "choice.hpp"
#include "numeric_field.hpp"

namespace gromlet::formats {

/// Gives graphs their edges, and the details that the chosen fields make.
class PartAssembler {
 public:
  PartAssembler(const Records& records, const Choice& choice, const Roles& roles);

  /// `graph` is the one at `index`, and has its ids. The shape's edges have their weights.
  void add(Graph& graph, Index index, Records::Shape shape);
  void report(GraphSink& sink, const std::string& path) const;

 private:
  EdgeTable listed_edges(const Graph& graph, Records::Shape& shape);
  void add_directions(EdgeTable& listed, const Records::Shape& shape);
  void add_responses(Graph& graph, Index index);

  const Choice& choice_;
  const PartKeys& keys_;
  EdgeRule rule_;
  std::vector<NumericField> edge_attributes_;
  std::vector<NumericField> responses_;
  std::optional<NumericField> structure_row_;
  std::optional<NumericField> coordinates_;
  Index unlabeled_edges_ = 0;
  Index undirected_graphs_ = 0;
};

}  // namespace gromlet::formats
