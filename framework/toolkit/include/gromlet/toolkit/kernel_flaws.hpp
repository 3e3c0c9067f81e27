#pragma once

// Warnings about a kernel that tells graphs apart badly: nearly all 0, nearly all 1 or indefinite.

#include <gromlet/interfaces/graph_kernel.hpp>

namespace gromlet {

/// `rows` has a row per graph, and a column for each graph that `training` lists.
void warn_of_flaws(const GraphKernel& kernel, const Matrix& rows, std::span<const int> training,
                   Context& context);

}  // namespace gromlet
