#pragma once

// Atoms as plain vectors. Under a fixed coupling, the distance from a graph to an atom x is a
// constant plus Σ weight · (x − mean)², where `mean` is the graph pooled onto the atom's nodes.

#include <gromlet/interfaces/distance.hpp>
#include <gromlet/toolkit/graph_archive.hpp>

namespace gromlet::transport {

/// The structure row by row, then the features node by node.
using Flat = std::vector<double>;

struct Pooled {
  Flat mean;
  Flat weight;
};

/// Atoms of one size, with uniform masses, under one distance.
struct AtomSpace {
  Index structure_size() const { return nodes * nodes; }
  Index size() const { return nodes * (nodes + shape.columns()); }
  AtomSpace with_nodes(Index count) const { return {distance, shape, count}; }

  Prepared prepare(std::span<const double> atom) const;
  /// `atom` is any of this space.
  Pooled pool(const PreparedGraph& graph, const PreparedGraph& atom,
              const PaddedMatrix& coupling) const;
  /// The graph pooled in runs of consecutive nodes, in an order that is not the user's.
  Flat coarsen(const PreparedGraph& graph) const;
  /// Lowers the distance from `state`, which may be empty, and returns it.
  double couple(const PreparedGraph& graph, const PreparedGraph& atom, WarmStart& state,
                Context& context) const;
  /// Holds each entry to the range of the data.
  void clamp(std::span<double> atom, const AtomBox& box) const;

  const AtomDistance& distance;
  FeatureShape shape;
  Index nodes = 0;
};

/// Σ weights[k] · the row k of `atoms`.
Flat mixture_of(const Matrix& atoms, std::span<const double> weights);
/// target += scale · values
void add_scaled(double scale, std::span<const double> values, std::span<double> target);

}  // namespace gromlet::transport
