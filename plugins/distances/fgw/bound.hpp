#pragma once

#include "space.hpp"

namespace gromlet::fgw {

std::vector<Spread> spreads_of(const Space& space);

/// No coupling has a lower F. Each feature column, and the structure, is matched on its own: that
/// leaves transport problems on a line, which their spreads bound.
double lower_bound(const Space& first, const Space& second, const Objective& objective);

}  // namespace gromlet::fgw
