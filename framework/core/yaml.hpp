#pragma once

#include <gromlet/value.hpp>

namespace gromlet {

/// Throws InputError, with the place in `file`, for bad syntax, repeated keys or a second document.
Value parse_yaml(const std::string& text, const std::string& file);
std::string to_yaml(const Value& value);
/// On one line.
std::string to_flow_yaml(const Value& value);

}  // namespace gromlet
