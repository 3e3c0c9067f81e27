#pragma once

// Whether new graphs look like those that a model was fitted on.

#include "host/data/dataset.hpp"

namespace gromlet::host {

/// A summary for a model file: the commonest labels, and the scales of sizes, weights and
/// attributes.
Value profile_of(const Dataset& data);

/// `memory` is a model file's `data`, which may be null.
void warn_if_unlike(const Value& memory, const Dataset& data, Context& context);

}  // namespace gromlet::host
