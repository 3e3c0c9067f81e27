#pragma once

#include <gromlet/formats/edges.hpp>

#include "host/plan/data_plan.hpp"

namespace gromlet::python {

/// Edges cross to and from Python as rows of (from, to, weight).
Matrix edge_rows(std::span<const Edge> edges);
std::vector<Edge> edges_in(const Matrix& rows, Index nodes);

/// Python's graphs as a source, so that they meet the same checks as those of a file.
class GraphList final : public Source {
 public:
  static constexpr const char* kName = "python";
  /// Lets a pipeline that names this source be planned; its data is then replaced.
  static const ComponentEntry& entry();

  /// `reading` is how the graphs were once read from a file, or null.
  explicit GraphList(Value reading = {}) : reading_(std::move(reading)) {}

  /// A graph whose adjacency is still to be made.
  struct Listed {
    Graph graph;
    Index nodes = 0;
    EdgeTable edges;
    bool had_directions = false;
    GraphParts asked;
  };
  void add(Listed listed);
  GraphParts parts_used() const override { return asked_; }
  void read(GraphSink& sink, Context& context) const override;
  /// The list must outlive it.
  host::DataPlan plan(GraphParts used) const;

 private:
  Value reading_;
  std::vector<Listed> graphs_;
  GraphParts asked_;
};

}  // namespace gromlet::python
