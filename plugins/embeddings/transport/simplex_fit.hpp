#pragma once

#include "flat_atom.hpp"

namespace gromlet::transport {

/// Finds the mixture of some atoms that is nearest to a pooled graph.
class SimplexFit {
 public:
  /// `weight` is that of the pooled graphs. `atoms` must outlive it.
  SimplexFit(const Matrix& atoms, Flat weight);

  /// Moves `shares`, which are not negative and sum to 1, to the best such.
  void improve(std::span<const double> target, std::span<double> shares) const;

 private:
  /// The weighted product of `values` with each atom.
  std::vector<double> products(std::span<const double> values) const;

  const Matrix& atoms_;
  Flat weight_;
  Matrix gram_;
};

}  // namespace gromlet::transport
