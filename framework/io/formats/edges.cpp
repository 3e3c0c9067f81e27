#include <fmt/core.h>

#include <gromlet/formats/edges.hpp>
#include <gromlet/text.hpp>

namespace gromlet::formats {

Adjacency EdgeRule::apply(Index nodes, std::span<const Edge> edges, bool directed) {
  const Index dropped_before = repairs_.loops + repairs_.repeats;
  Adjacency adjacency(nodes, edges, &repairs_);
  const Index listed = std::ssize(edges) - (repairs_.loops + repairs_.repeats - dropped_before);
  // A list that has some edges in both directions, and others in one, is directed without saying
  // so.
  const bool is_mixed = adjacency.edge_count() < listed && listed < 2 * adjacency.edge_count();
  directed_ += directed || is_mixed ? 1 : 0;
  return adjacency;
}

void EdgeRule::apply(Graph& graph, Index nodes, const EdgeTable& listed, bool keeps_loops,
                     bool said_directed) {
  const EdgeRepairs before = repairs_;
  const Index directed_before = directed_;
  graph.adjacency = apply(nodes, listed.edges, said_directed);
  const bool has_loops = keeps_loops && repairs_.loops > before.loops;
  if (!listed.directed && !has_loops && listed.labels.empty() && listed.attributes.columns() == 0) {
    return;
  }
  const Index weight_conflicts = conflicts_.weights;
  graph.edit_details().edge_table =
      listed.tidied(GraphParts::all().without({.loops = !keeps_loops}), &conflicts_);
  // What the table keeps is not lost, although the adjacency is without it.
  if (keeps_loops) {
    repairs_.loops = before.loops;
  }
  if (listed.directed) {
    directed_ = directed_before;
    repairs_.conflicts = before.conflicts + conflicts_.weights - weight_conflicts;
  }
}

void EdgeRule::report(GraphSink& sink, const std::string& file) const {
  const auto warn = [&](Index count, const std::string& what, const std::string& cure) {
    if (count > 0) {
      sink.warn(file + ": " + what + (cure.empty() ? "" : "; " + cure));
    }
  };
  const auto conflict = [](Index count, const char* what) {
    return fmt::format("{} edges are listed with conflicting {}; each keeps its largest", count,
                       what);
  };
  const std::string if_arcs =
      asked_.arcs || cures_.for_arcs.empty() ? "" : "if they are arcs, " + cures_.for_arcs;
  warn(directed_, "read " + counted(directed_, "directed graph") + " as undirected",
       cures_.for_arcs);
  warn(repairs_.repeats, "merged " + counted(repairs_.repeats, "parallel or repeated edge"), "");
  warn(repairs_.loops, "dropped " + counted(repairs_.loops, "loop"), cures_.for_loops);
  warn(repairs_.conflicts, conflict(repairs_.conflicts, "weights"), if_arcs);
  if (sink.wanted_parts().edge_labels) {
    warn(conflicts_.labels, conflict(conflicts_.labels, "labels"), if_arcs);
  }
  if (asked_.edge_attributes) {
    warn(conflicts_.attributes, conflict(conflicts_.attributes, "attributes"), if_arcs);
  } else if (conflicts_.attributes > 0) {
    sink.record("ignored edge values",
                conflict(conflicts_.attributes, "attributes") + "; " + if_arcs);
  }
}

}  // namespace gromlet::formats
