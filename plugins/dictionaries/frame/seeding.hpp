#pragma once

#include <gromlet/random.hpp>

#include "sample.hpp"

namespace gromlet::frame {

/// What is fixed about an atom before training.
struct AtomShape {
  std::vector<double> mass;
  int atom_class = kNoClass;
  std::optional<Index> source = {};  ///< The graph to start from, if that is not to be drawn.
};
AtomShape uniform_shape(Index nodes);

struct Start {
  struct Origin {
    Index graph = 0;
    PaddedMatrix coupling;  ///< That coarsened the graph into the atom.
  };

  Mixture mixture;
  std::vector<Origin> origins;
};

/// Makes each atom by coarsening a graph of its class. As in greedy k-means++, candidates are drawn
/// by their distance from the atoms so far, and the one that brings the graphs nearest is kept.
/// Outliers count for no more than other far graphs. Without `sigma`, it is calibrated.
Start seed_mixture(const Parts& parts, const Sample& sample, std::span<const AtomShape> shapes,
                   std::optional<double> sigma, Random random, Context& context);

}  // namespace gromlet::frame
