#pragma once

// Each graph's nearest graphs, without a matrix of all pairs.

#include <gromlet/interfaces/distance.hpp>
#include <gromlet/interfaces/graph_kernel.hpp>

namespace gromlet::neighbors {

/// Of two at one distance, the first in the data is the nearer.
struct Neighbor {
  double distance = 0;
  Index graph = 0;

  auto operator<=>(const Neighbor&) const = default;
};

/// The nearest of those offered, nearest first.
class Nearest {
 public:
  explicit Nearest(Index count) : count_(count) {}

  bool would_take(const Neighbor& other) const {
    return std::ssize(found) < count_ || other < found.back();
  }
  void offer(const Neighbor& other);

  std::vector<Neighbor> found;

 private:
  Index count_;
};

struct Search {
  std::vector<Nearest> of_graph;
  Index compared = 0;  ///< Ordered pairs that no lower bound ruled out.
};

// These search `graphs` for each of `queries`; or if those are the same, for each among the others.

/// With a matrix of `known` distances between the graphs, it solves nothing.
Search search_distances(const Distance& distance, std::span<const Graph> queries,
                        std::span<const Graph> graphs, const Matrix* known, Index count,
                        Context& context);
/// By Euclidean distance.
Search search_embeddings(const Matrix& queries, const Matrix& graphs, Index count,
                         Context& context);

/// By distance in the feature space of a kernel that was fitted on `graphs`.
Search search_kernel(const KernelModel& model, const GraphStream& graphs, Index count,
                     Context& context);
/// The same for other graphs.
Search search_kernel_for(const Component& method, const KernelModel& model,
                         std::span<const Graph> queries, std::span<const Graph> graphs, Index count,
                         Context& context);

}  // namespace gromlet::neighbors
