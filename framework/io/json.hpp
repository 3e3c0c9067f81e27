#pragma once

#include <gromlet/value.hpp>

namespace gromlet {

/// Throws InputError that names `file`.
Value parse_json(std::string_view text, const std::string& file);
std::string to_json(const Value& value);

}  // namespace gromlet
