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

void EdgeRule::report(GraphSink& sink, const std::string& file) const {
  if (directed_ > 0) {
    sink.warn(fmt::format("{}: read {} as undirected", file, counted(directed_, "directed graph")));
  }
  if (repairs_.repeats > 0) {
    sink.warn(
        fmt::format("{}: merged {}", file, counted(repairs_.repeats, "parallel or repeated edge")));
  }
  sink.report(repairs_, file);
}

}  // namespace gromlet::formats
