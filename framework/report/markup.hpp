#pragma once

// Users' text on its way into HTML, SVG and the terminal.

#include <gromlet/matrix.hpp>
#include <string>
#include <string_view>

namespace gromlet::report {

/// Valid UTF-8 without control characters, but for line breaks if `keep_lines`.
std::string printable(std::string_view text, bool keep_lines = false);
/// In characters.
Index length_of(std::string_view utf8);
/// Printable, and cut with an ellipsis to `most` characters.
std::string shortened(std::string_view text, Index most);
/// Safe between tags and in quoted attributes.
std::string escaped(std::string_view text);
/// A relative path as a link that cannot name a scheme.
std::string link_to(std::string_view path);
/// With letters, digits, underscores and dashes alone.
std::string file_stem(std::string_view text);

/// With up to `digits` significant digits, and whole below a million.
std::string rounded(double value, int digits = 3);

}  // namespace gromlet::report
