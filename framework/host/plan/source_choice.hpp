#pragma once

#include "host/plan/builder.hpp"

namespace gromlet::host {

/// The source for a `data` without `use`, from its `path` or `name`. Empty after a mistake.
std::optional<std::string> choose_source(const Value& spec, const Builder& builder);

/// Whether it is a source that needs no path or name, so that `data: NAME` means it.
bool is_generator(const std::string& name, const Registry& registry);

}  // namespace gromlet::host
