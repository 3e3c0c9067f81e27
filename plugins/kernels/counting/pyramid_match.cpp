// The pyramid match kernel (Nikolentzos, Meladianos and Vazirgiannis, 2017).

#include <algorithm>
#include <cmath>
#include <gromlet/memory.hpp>
#include <gromlet/numerics/canonical.hpp>
#include <gromlet/numerics/graph_hashes.hpp>
#include <gromlet/numerics/symmetric_eigen.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/random.hpp>
#include <gromlet/toolkit/feature_map.hpp>
#include <gromlet/words.hpp>

namespace gromlet::counting {
namespace {

class PyramidMatch final : public FeatureMap {
 public:
  PyramidMatch() { settings_.similarity = "intersection"; }
  bool yields_its_name() const override { return true; }

  void declare(Schema& schema) override {
    schema.parameter("dimensions", dimensions_, "Leading eigenvectors of the adjacency matrix.")
        .at_least(1);
    schema.parameter("levels", levels_, "Grids, with 1, 2, 4, ... cells on each axis.")
        .at_least(1)
        .at_most(30);
    schema.parameter("labels", labels_, "Nodes match only if their labels do.");
    FeatureMap::declare(schema);
  }

  void count(const Graph& original, FeatureCounts& counts) const override {
    constexpr double kRounding = 1e-9;  // Entries such as ½ lie on the border of two cells.
    require_memory(4.0 * sizeof(double) * original.nodes() * original.nodes(),
                   "the eigenvectors of graph " + in_quotes(original.id), "try 'wl-oa'");
    // Repeated eigenvalues leave the vectors open, so the numbering must not be the user's.
    const Graph graph = renumbered(
        original, canonical_order(original.adjacency,
                                  labels_ ? feature_colors(original.features,
                                                           std::vector<double>(original.nodes(), 1))
                                          : std::vector<int>(original.nodes())));
    const Matrix vectors = symmetric_eigen(graph.adjacency.dense()).vectors;
    const auto labels = labels_ ? label_hashes(graph.features) : std::vector<Hash>(graph.nodes());
    for (int level = 0; level < levels_; ++level) {
      // A match holds at all coarser levels too, so each adds what it is worth above the one
      // before.
      const double worth = std::ldexp(1, std::max(level, 1) - levels_);
      const double cells = std::ldexp(1, level);
      for (Index node = 0; node < graph.nodes(); ++node) {
        for (Index axis = 0; axis < std::min<Index>(dimensions_, graph.nodes()); ++axis) {
          const double cell =
              std::min((std::abs(vectors(node, axis)) + kRounding) * cells, cells - 1);
          counts.add(mix(mix(labels[node], axis), static_cast<Hash>(cells + cell)), worth);
        }
      }
    }
  }

 private:
  int dimensions_ = 6;
  int levels_ = 4;
  bool labels_ = true;
};

GROMLET_COMPONENT(
    PyramidMatch, "pyramid-match",
    "Matches nodes by their places in the leading eigenvectors, on ever finer grids.");

}  // namespace
}  // namespace gromlet::counting
