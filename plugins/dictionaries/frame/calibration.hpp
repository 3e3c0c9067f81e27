#pragma once

#include "mixture.hpp"

namespace gromlet::frame {

/// The automatic σ for a new mixture, given the `distances` of some graphs to its atoms. It follows
/// the units of the data, and a few far graphs or atoms do not change it.
double calibrated_sigma(const Parts& parts, Mixture mixture, const Matrix& distances,
                        Context& context);

}  // namespace gromlet::frame
