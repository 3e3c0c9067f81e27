#pragma once

#include <gromlet/figures.hpp>

namespace gromlet::report {

struct DrawnFigure {
  std::string svg;      ///< A whole file, which also stands as it is inside HTML.
  std::string caption;  ///< The figure's own, and then what had to be left out.
};

/// Throws std::invalid_argument for a figure that fails check_figure().
DrawnFigure draw_figure(const Figure& figure);

}  // namespace gromlet::report
