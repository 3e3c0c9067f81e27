#pragma once

// 64-bit hashes that stand for what they hash. They depend on content alone, so they need no
// dictionary, and mean the same in every batch, thread and saved model.

#include <cstdint>
#include <gromlet/graph.hpp>
#include <unordered_map>

namespace gromlet {

using Hash = std::uint64_t;

/// Of each node's whole feature row.
std::vector<Hash> row_hashes(const Features& features);
/// Of each node's discrete label: its one-hot columns, or its dense ones if there are no others.
std::vector<Hash> label_hashes(const Features& features);
/// One Weisfeiler-Lehman round: of each node's hash and the multiset of its neighbours'.
/// Weights do not count, but an edge of weight 0 is absent.
std::vector<Hash> refined_hashes(const Adjacency& adjacency, std::span<const Hash> hashes);
/// Of each edge's labels. They are all equal if there are none.
std::vector<Hash> edge_label_hashes(const EdgeTable& table);

/// `start`, then the hashes after each of so many rounds, along the `parts` that the graph has. A
/// neighbour counts together with the edge's labels, and arcs that come in count apart from those
/// that go out. A loop makes a node its own neighbour.
std::vector<std::vector<Hash>> refinement_rounds(const Graph& graph, GraphParts parts,
                                                 std::vector<Hash> start, int iterations);

/// Of all that a method sees of a graph, in its own numbering.
Hash fingerprint(const Graph& graph);
/// The same with its labels and attributes as they were read, which a plugin may use too.
Hash fingerprint_with_fields(const Graph& graph);

/// Recognises graphs, so that what fitting worked out for them is not worked out again.
class KnownGraphs {
 public:
  KnownGraphs() = default;
  explicit KnownGraphs(std::span<const Graph> graphs);

  /// The position of the first equal graph.
  std::optional<Index> find(const Graph& graph) const;

 private:
  std::unordered_map<Hash, Index> positions_;
};

}  // namespace gromlet
