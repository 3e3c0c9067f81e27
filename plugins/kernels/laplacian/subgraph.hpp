#pragma once

#include <gromlet/numerics/graph_hashes.hpp>

namespace gromlet::laplacian {

/// Some nodes of a graph, and the edges between them.
struct Subgraph {
  std::vector<int> nodes;
  std::vector<Edge> edges;  ///< Between positions in `nodes`, with from < to.
  /// Of the edges and the nodes' colours, in this order. Subgraphs of equal hash go through the
  /// same arithmetic, so one can stand in for another without changing a bit.
  Hash hash = 0;

  Index size() const { return std::ssize(nodes); }
};

/// Cuts subgraphs out of one graph. Each result lasts until the next call.
///
/// Nodes are ordered by degree, which keeps the Laplacian's factor sparse, and then by their own
/// and their neighbours' colours, so that isomorphic subgraphs mostly come out equal.
class SubgraphCutter {
 public:
  /// Nodes of equal colour must have equal features. Both arguments must outlive the cutter.
  SubgraphCutter(const Adjacency& adjacency, std::span<const Hash> colors);

  /// Induced by the nodes within `radius` hops. Edges of weight 0 are absent.
  const Subgraph& around(Index center, int radius);
  /// The same in two steps, for a caller that may know these nodes already: they are in no order,
  /// and finish() or drop() must follow.
  std::span<const int> gather(Index center, int radius);
  const Subgraph& finish();
  void drop();
  const Subgraph& whole();
  /// Reorders the last result so that isomorphic subgraphs always come out equal. Much slower.
  const Subgraph& canonical();

 private:
  /// Takes the nodes in their final order, and edges between the graph's own node numbers.
  const Subgraph& number_and_hash();

  const Adjacency& adjacency_;
  std::span<const Hash> colors_;
  std::vector<int> positions_;  ///< Of each node in the subgraph; −1 outside it.
  std::vector<std::pair<Hash, int>> ranked_;
  Subgraph subgraph_;
};

/// The one-hot entries of one node.
std::span<const Entry> indicators_of(const Features& features, int node);
/// Appends the rows of `nodes` to `target`.
void append_rows(const Features& features, std::span<const int> nodes, Features& target);

}  // namespace gromlet::laplacian
