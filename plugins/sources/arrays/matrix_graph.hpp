#pragma once

#include <gromlet/formats/record_source.hpp>

#include "square.hpp"

namespace gromlet::formats {

struct MatrixSettings {
  std::string kind = "auto";
  std::optional<double> threshold;
  int strongest = 0;
  bool magnitudes = false;
};

/// Gives the last graph the matrix's edges. Its nodes are there already.
void add_matrix_edges(Square square, const MatrixSettings& settings, Records& records,
                      GraphSink& sink);

}  // namespace gromlet::formats
