#pragma once

// k = exp(−d / scale), over any distance.

#include <gromlet/interfaces/distance.hpp>
#include <gromlet/interfaces/graph_kernel.hpp>

namespace gromlet {

struct DistanceKernelSettings {
  std::optional<double> scale = {};  ///< By default the mean training distance.
  bool repair = false;               ///< Sets negative eigenvalues to 0.
};

std::unique_ptr<KernelModel> fit_distance_kernel(const Distance& distance,
                                                 std::span<const Graph> graphs,
                                                 const DistanceKernelSettings& settings,
                                                 Context& context);
std::unique_ptr<KernelModel> load_distance_kernel(const Distance& distance, const Archive& saved);
/// As KernelOfDistance::rows_from().
Matrix distance_kernel_rows(const Matrix& distances, std::span<const int> training,
                            const DistanceKernelSettings& settings);

}  // namespace gromlet
