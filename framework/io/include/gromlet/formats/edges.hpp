#pragma once

#include <gromlet/graph_details.hpp>
#include <gromlet/interfaces/source.hpp>

namespace gromlet::formats {

/// The one rule for directed edges, parallel edges and loops, and its warnings.
class EdgeRule {
 public:
  /// What the warnings tell the user to do, after a semicolon; or empty.
  struct Cures {
    std::string for_arcs;
    std::string for_loops;
  };

  /// For a source that has no keys to keep arcs and loops.
  EdgeRule() = default;
  /// `asked` is what the user asked for.
  explicit EdgeRule(GraphParts asked, Cures cures = {"set 'directed: true' to keep the directions",
                                                     "set 'loops: true' to keep loops"})
      : asked_(asked), cures_(std::move(cures)) {}

  /// `directed` is what the file says.
  Adjacency apply(Index nodes, std::span<const Edge> edges, bool directed = false);
  /// Gives `graph` its adjacency, and an edge table if that says more. The edges are as the file
  /// lists them; they are kept as arcs if listed.directed, and with their loops if `keeps_loops`.
  void apply(Graph& graph, Index nodes, const EdgeTable& listed, bool keeps_loops,
             bool said_directed = false);
  void report(GraphSink& sink, const std::string& file) const;

 private:
  GraphParts asked_;
  Cures cures_;
  EdgeRepairs repairs_;
  EdgeTable::Conflicts conflicts_;
  Index directed_ = 0;
};

}  // namespace gromlet::formats
