#pragma once

#include "host/plugins/registry.hpp"

namespace gromlet::python {

/// host::describe(), with `supervised` and what a signature needs of each parameter: `type`,
/// `choices`, `is_list` and `allows_auto`.
Value schema_of(const host::Registry& registry, const std::string& name,
                const std::vector<std::string>& interfaces);

}  // namespace gromlet::python
