#pragma once

#include <string>
#include <string_view>

namespace gromlet::formats {

/// Replaces &auml;, &#228; and &#xE4; with their character. An unknown name stays as it is.
std::string without_entities(std::string_view text);

}  // namespace gromlet::formats
