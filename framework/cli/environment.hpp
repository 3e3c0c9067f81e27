#pragma once

// What the commands share: the console, the registry and the DATA argument.

#include "commands.hpp"
#include "host/exec/console.hpp"
#include "host/plugins/registry.hpp"

namespace gromlet::cli {

host::Console make_console(const Arguments& arguments);
host::Registry make_registry(const Arguments& arguments);
void warn_of_problems(const host::Registry& registry, host::Console& console);

/// The pipeline's `data` for DATA and its `--set [data.]KEY=VALUE`.
Value data_of(const Arguments& arguments);

}  // namespace gromlet::cli
