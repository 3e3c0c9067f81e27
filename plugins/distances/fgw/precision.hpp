#pragma once

#include "space.hpp"

namespace gromlet::fgw {

/// The structure term is a difference of sums of squared weights, so it is known only to a share of
/// those. This warns if that swamps `value`, and the graphs have far finer detail than that.
void warn_if_lost_in_rounding(const Space& first, const Space& second, const Objective& objective,
                              double value, Context& context);

}  // namespace gromlet::fgw
