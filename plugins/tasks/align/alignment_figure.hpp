#pragma once

#include <gromlet/figures.hpp>

#include "alignment.hpp"

namespace gromlet::align {

/// A row for each of the first few pairs: both graphs, and the confidences.
Figure alignment_figure(std::span<const Alignment> alignments);

}  // namespace gromlet::align
