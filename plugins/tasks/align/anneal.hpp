#pragma once

#include "network.hpp"

namespace gromlet::align {

/// Adds a cost for pairs whose surroundings differ in degree, near and far; `weight` on average.
/// Without it, the far ends of a tree or a lattice freeze in ways that do not fit together.
void add_hints(const Problem& problem, double weight, FloatMatrix& cost);

/// Graduated assignment, rounded to a matching. `linear` is each pair's own cost, in edges.
Matching annealed(const Problem& problem, const FloatMatrix& linear, Context& context);

}  // namespace gromlet::align
