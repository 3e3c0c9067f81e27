#pragma once

#include "network.hpp"

namespace gromlet::align {

double sum_at(const Matching& matching, const FloatMatrix& matrix);

/// result = linear − the edges that each pair would conserve, with all other pairs as matched.
void write_gradient(const Problem& problem, const Matching& matching, const FloatMatrix& linear,
                    FloatMatrix& result, Context& context);

/// The matching that has the least `sign` · `cost`.
Matching assigned(const Problem& problem, const FloatMatrix& cost, double sign);

/// The best matching that conditional gradient meets on its way from `start`.
Matching polished(const Problem& problem, Matching start, const FloatMatrix& linear,
                  Context& context);

}  // namespace gromlet::align
