#pragma once

#include "laplacian_kernel.hpp"
#include "subgraph.hpp"

namespace gromlet::laplacian {

/// The LDLᵀ factor of a subgraph's Laplacian, as the steps of a forward substitution.
///
/// Eliminating a node leaves a Laplacian again, so it tracks edge weights and each diagonal's
/// excess over them. Nothing is subtracted, and a tiny η survives beside large weights.
class LaplacianFactor {
 public:
  void factorize(const Subgraph& subgraph, const Ridges& ridges);

  std::vector<Entry> steps;
  std::vector<double> scales;  ///< 1 / (2γ · pivot)

 private:
  struct Link {
    int node;
    double weight;
  };

  void factorize_small(const Subgraph& subgraph);
  /// Takes out the nodes of low degree, the lowest first, and leaves the others in `left_`.
  void eliminate_fringe(const Subgraph& subgraph);
  /// Merges the node's repeated links, and drops those to nodes that are gone.
  void tidy_links(int node);
  void eliminate_linked(int node);
  void eliminate_core();

  double gamma_ = 1;
  std::vector<double> excess_;
  std::vector<double> weights_;
  std::vector<int> left_;
  std::vector<std::vector<Link>> links_;
  std::vector<int> least_degrees_;  // Lower bounds, which spare most of the tidying.
  std::vector<int> places_;         // Scratch; or that a node is gone.
  PaddedMatrix core_;
};

}  // namespace gromlet::laplacian
