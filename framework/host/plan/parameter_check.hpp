#pragma once

#include <gromlet/schema.hpp>

#include "host/plan/mistakes.hpp"

namespace gromlet::host {

/// What the parameter accepts, in words: "a number from 0 to 1, or auto".
std::string accepted_values(const Parameter& parameter);

/// `value` as the parameter will take it, with paths made absolute; or nothing, and a mistake.
/// `owner` names the component. Not for slots.
std::optional<Value> check_parameter(const Parameter& parameter, const Value& value,
                                     const std::string& owner, Mistakes& mistakes);

}  // namespace gromlet::host
