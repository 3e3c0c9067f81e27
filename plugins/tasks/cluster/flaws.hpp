#pragma once

#include "clustering.hpp"

namespace gromlet::cluster {

/// Gives one warning if the clusters say nothing: some are empty, one holds only outliers, or they
/// match the truth no better than chance. `metrics` are those of cluster_metrics().
void warn_of_flaws(const Value& metrics, const Truth& truth, std::span<const int> found,
                   const std::function<std::string(Index item)>& name_of, Context& context);

}  // namespace gromlet::cluster
