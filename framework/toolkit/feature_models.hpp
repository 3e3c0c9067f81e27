#pragma once

// The two models of a FeatureMap.

#include <gromlet/toolkit/feature_map.hpp>

namespace gromlet {

/// One graph's amount of one feature.
struct Occurrence {
  std::uint64_t key = 0;
  Index graph = 0;
  double amount = 0;
};

/// Throws InputError for an amount that the map's similarity cannot take.
std::vector<FeatureCounts::Count> counts_of(const FeatureMap& map, const Graph& graph,
                                            FeatureCounts::Names* names = nullptr);

/// `occurrences` are those of all `graphs`, sorted by key.
std::unique_ptr<Model> fit_feature_rows(const FeatureMap& map, std::span<const Graph> graphs,
                                        std::span<const Occurrence> occurrences);
std::unique_ptr<Model> load_feature_rows(const FeatureMap& map, const Archive& saved);

}  // namespace gromlet
