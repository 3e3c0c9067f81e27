#pragma once

// Components that call Python functions. gromlet/_functions.py has the other half.

#include "casters.hpp"
#include "host/plugins/registry.hpp"

namespace gromlet::python {

/// `plugin` is a gromlet._functions.Plugin.
void add_function(host::Registry& registry, const py::object& plugin);
/// The registry's loader for .py files.
void load_script(host::Registry& registry, const std::string& file);

}  // namespace gromlet::python
