#pragma once

#include "host/plugins/registry.hpp"

namespace gromlet::host {

/// A component and its schema as data: {name, interface, summary, library, parameters: [...]}.
Value describe(const Registered& component);

}  // namespace gromlet::host
