// The shortest-path kernel (Borgwardt and Kriegel, 2005), with equality on labels and lengths.

#include <bit>
#include <cmath>
#include <gromlet/memory.hpp>
#include <gromlet/numerics/structure.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/random.hpp>
#include <gromlet/text.hpp>

#include "counting_kernel.hpp"

namespace gromlet::counting {
namespace {

/// Rounded to 32 bits of mantissa, so that 0.1 + 0.2 is the length 0.3.
Hash rounded_length(double length) {
  constexpr unsigned kDroppedBits = 20;
  return (std::bit_cast<Hash>(length) + (Hash{1} << (kDroppedBits - 1))) >> kDroppedBits;
}

class ShortestPath final : public CountingKernel {
 public:
  void declare(Schema& schema) override {
    schema.parameter("labels", labels_, "Paths match only if the labels at their ends do.");
    CountingKernel::declare(schema);
  }

  Counts count(const Graph& graph) const override {
    require_nonnegative_weights(graph, "the shortest-path kernel");
    require_memory(1.0 * sizeof(double) * graph.nodes() * graph.nodes(),
                   "the shortest paths of graph " + in_quotes(graph.id), "try 'wl'");
    const Matrix lengths = shortest_paths(graph.adjacency);
    const auto labels = labels_ ? label_hashes(graph.features) : std::vector<Hash>(graph.nodes());
    Counts counts;
    for (Index from = 0; from < graph.nodes(); ++from) {
      for (Index to = 0; to < graph.nodes(); ++to) {
        if (from != to && std::isfinite(lengths(from, to))) {
          ++counts[mix(mix(labels[from], labels[to]), rounded_length(lengths(from, to)))];
        }
      }
    }
    return counts;
  }

 private:
  bool labels_ = true;
};

GROMLET_COMPONENT(ShortestPath, "shortest-path",
                  "Counts shortest paths of equal length between equal labels.");

}  // namespace
}  // namespace gromlet::counting
