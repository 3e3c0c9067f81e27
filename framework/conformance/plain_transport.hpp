#pragma once

// The independent answers for the solvers' suites: slow, and short enough to check by eye.

#include <gromlet/interfaces/transport_solver.hpp>

namespace gromlet::conformance {

/// An optimal plan, by successive shortest paths. Without `columns`, their sums are free.
Matrix cheapest_plan(const Matrix& cost, const Marginals& marginals);
/// μνᵀ, the coupling that ignores the cost.
Matrix product_plan(const Marginals& marginals);
double inner_product(const Matrix& left, const Matrix& right);
/// Throws Violation for an entry outside the shape.
Matrix dense_plan(std::span<const Entry> plan, Index rows, Index columns);

}  // namespace gromlet::conformance
