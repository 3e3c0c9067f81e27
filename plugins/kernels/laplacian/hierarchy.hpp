#pragma once

#include "gaussian.hpp"
#include "references.hpp"

namespace gromlet::laplacian {

/// The levels of the multiscale kernel as explicit node features, by Nyström's method: at each
/// level a node gets κ(node, landmarks) · U Λ^−½, from the eigenpairs of the landmarks' own kernel.
class Hierarchy {
 public:
  struct Sampling {
    Index landmarks = 0;
    Index rank = 0;
    bool adapts = false;  ///< Chooses γ for each level, and for the whole graphs.
  };

  Hierarchy(std::span<const Graph> graphs, const std::vector<int>& radii, const Sampling& sampling,
            const NodeKernel& node_kernel, const Ridges& ridges, Context& context);
  Hierarchy(const Archive& saved, const std::vector<int>& radii, const FeatureShape& shape,
            const NodeKernel& node_kernel, const Ridges& ridges);
  void save(Archive& archive) const;

  /// The number of features that describe() uses.
  Index width() const;
  /// Of each level, and then of the whole graphs.
  std::vector<double> gammas() const;
  /// The number of features at each level.
  std::vector<Index> ranks() const;
  /// A row per node of each graph in turn, with the features of each level in turn.
  Matrix embed_nodes(std::span<const Graph> graphs, Context& context) const;
  /// The whole graphs' Gaussians over the last level's features; if it adapts, over all levels'.
  GaussianSet describe(std::span<const Graph> graphs, Context& context) const;

 private:
  struct Level {
    int radius = 0;
    std::unique_ptr<References> landmarks;
    PaddedMatrix projection;  ///< A row per landmark.
    double gamma = 0;
  };
  class Climber;

  void add_level(std::span<const Graph> graphs, int radius, const Sampling& sampling,
                 const NodeKernel* node_kernel, Context& context);

  /// Of the graphs' Gaussians, for that γ.
  double median_overlap(std::span<const Graph> graphs, std::span<const Features> features,
                        double gamma) const;
  void adapt_top(std::span<const Graph> graphs, Context& context);

  Ridges ridges_;
  bool joins_levels_;  // Rich features fade from level to level, so adapting keeps all levels.
  std::vector<Level> levels_;
};

}  // namespace gromlet::laplacian
