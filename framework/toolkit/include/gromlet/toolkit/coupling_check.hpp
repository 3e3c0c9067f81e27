#pragma once

#include <gromlet/interfaces/transport_solver.hpp>

namespace gromlet {

/// Holds a plugin to its contract. It warns of a coupling that misses its marginals by more than
/// rounding, and throws for one that is far off, has another shape, or is not finite. Empty
/// `marginals.columns` are free.
void require_marginals(const PaddedMatrix& coupling, const Marginals& marginals,
                       const Component& maker, Context& context);

}  // namespace gromlet
