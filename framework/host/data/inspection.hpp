#pragma once

#include "host/data/dataset.hpp"

namespace gromlet::host {

/// What was read, as `gromlet inspect --json` prints it, but for the warnings.
Value inspect(const Dataset& data);

}  // namespace gromlet::host
