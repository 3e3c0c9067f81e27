#pragma once

#include <gromlet/value.hpp>

#include "commands.hpp"

namespace gromlet::cli {

/// The pipeline of `gromlet learn`. It reads the data, to tell classes from responses.
Value learning_pipeline(const Arguments& arguments);

}  // namespace gromlet::cli
