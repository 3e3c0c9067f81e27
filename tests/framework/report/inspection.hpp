#pragma once

// Reading pages and figures back.

#include <doctest/doctest.h>

#include "report/canvas.hpp"
#include "support/files.hpp"

namespace gromlet::testing {

Index occurrences(const std::string& text, const std::string& part);
/// Every stretch of `text` between a `before` and the next `after`.
std::vector<std::string> all_between(const std::string& text, const std::string& before,
                                     const std::string& after);
/// The centres of the circles that have hover text, by that text.
std::map<std::string, report::Point> hover_points(const std::string& svg);
/// For each cell of the figure's only heat map, row by row, the sum of its red, green and blue;
/// −1 where nothing is painted.
Matrix heat_map_brightness(const std::string& svg, Index rows, Index columns);

/// A pipeline's line that loads plugin/ beside this file.
std::string fixture_plugins();

}  // namespace gromlet::testing
