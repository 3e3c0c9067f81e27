#pragma once

// How sure a learner may be, judged by its guesses for graphs that it did not learn from.

#include "measures.hpp"

namespace gromlet::predict {

/// For classes: the slope, and an offset for each class, of a softmax over the scores. For two
/// classes that is Platt's sigmoid. For responses: half the width of each one's 90% interval.
std::vector<double> calibration_from(const Scored& held_out);

/// Replaces one graph's scores with its probabilities.
void to_probabilities(std::span<const double> calibration, std::span<double> scores);

}  // namespace gromlet::predict
