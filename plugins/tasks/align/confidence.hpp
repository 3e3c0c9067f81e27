#pragma once

#include "search.hpp"

namespace gromlet::align {

/// From 0 to 1 for each row: how far its column stands out from those that it could swap it for,
/// times the share of its edges that the matching conserves. Of k nodes that nothing tells apart,
/// each has at most 1/k.
std::vector<double> confidences(const Problem& problem, const Matching& matching,
                                double feature_weight, Context& context);

}  // namespace gromlet::align
