#pragma once

// Any method as a kernel. A distance d becomes exp(−d / mean d), with the mean over the
// training graphs. So does the squared distance between embeddings, or for a dictionary, between
// the graphs pooled onto its atoms.

#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/interfaces/task.hpp>

namespace gromlet {

/// `graphs` have their features. The model refers to `method`.
std::unique_ptr<KernelModel> fit_as_kernel(const Component& method, std::span<const Graph> graphs,
                                           Context& context);
std::unique_ptr<KernelModel> load_as_kernel(const Component& method, const Archive& saved);

/// What that model's rows() would give, from the method's representation of some graphs. A kernel
/// has graph i in its column column_of[i]; the others ignore that list.
Matrix as_kernel_rows(const Component& method, const Representation& representation,
                      std::span<const int> column_of, std::span<const int> training);

/// KernelModel::self_values(), also for a kernel that cannot tell them. Unless that is pairwise,
/// they are then taken to be the mean of `diagonal`, which is that of its training graphs.
std::vector<double> self_values_under(const Component& method, const KernelModel& model,
                                      std::span<const Graph> graphs,
                                      std::span<const double> diagonal, Context& context);

/// A factor for each column of an embedding. With them, the `training` rows have a mean variance of
/// 1 in a column; and unless the columns share a unit, of 1 in each.
std::vector<double> column_factors(const Matrix& points, std::span<const int> training,
                                   bool share_a_unit);

}  // namespace gromlet
