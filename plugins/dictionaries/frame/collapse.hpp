#pragma once

// A mixture has collapsed if an atom has hardly any graphs, or all graphs have the same posterior.

#include "em.hpp"

namespace gromlet::frame {

/// fit_mixture() with the kernel's σ. If that is automatic and an atom ends with hardly any graphs,
/// it trains again from other seeds. Graphs that had drawn the atom to themselves then get the
/// weight 0 in `sample`.
Fitted fit_without_collapse(const Parts& parts, const Schedule& schedule, Sample& sample,
                            std::span<const AtomShape> shapes, Context& context);

/// Names the graphs that fit_without_collapse() has left out, if any.
void warn_of_outliers(const Sample& sample, Context& context);

/// Gives one warning if the mixture has collapsed on the graphs that have these `distances`.
void warn_of_collapse(const Parts& parts, const Mixture& mixture, const Matrix& distances,
                      std::span<const int> classes, Context& context);

}  // namespace gromlet::frame
