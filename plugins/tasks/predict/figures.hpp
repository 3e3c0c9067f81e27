#pragma once

#include <gromlet/figures.hpp>

#include "measures.hpp"

namespace gromlet::predict {

/// ROC and calibration curves, for guesses whose scores are probabilities.
Figure probability_figure(const Scored& scored);
/// Predicted against true, for each response.
Figure response_figure(const Scored& scored, std::span<const Graph> graphs);

}  // namespace gromlet::predict
