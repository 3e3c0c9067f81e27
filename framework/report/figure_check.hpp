#pragma once

#include <gromlet/figures.hpp>

namespace gromlet::report {

/// Throws std::invalid_argument if lists that belong together differ in length, or an edge has no
/// node. Figures come from plugins, and a slip in one must not bring the run down.
void check_figure(const Figure& figure);

}  // namespace gromlet::report
