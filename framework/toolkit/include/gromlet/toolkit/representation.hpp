#pragma once

// Any method as a matrix with a row per graph, for the tasks that work with every method.

#include <gromlet/data_outline.hpp>
#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/interfaces/task.hpp>

namespace gromlet {

/// Whether a value depends on its two graphs alone.
bool is_pairwise(const Component& method);
bool is_supervised(const Component& method);

/// All `graphs`, which have their features, under the method fitted on those listed in `training`.
/// The run remembers the result.
std::shared_ptr<const Representation> represent(const Candidate& candidate,
                                                std::span<const Graph> graphs,
                                                std::span<const int> training, Context& context);
/// The job's graphs under its method, fitted on all of them.
std::shared_ptr<const Representation> represent(Job& job);
/// The same for a distance, if the run has them already; otherwise null.
std::shared_ptr<const Representation> known_distances(Job& job);

/// The distances between `graphs` under the candidate's method, which is a KernelOfDistance. The
/// run remembers them for every method with that distance.
std::shared_ptr<const Representation> underlying_distances(const Candidate& candidate,
                                                           std::span<const Graph> graphs,
                                                           Context& context);

/// KernelOfDistance::rows_from(), with a warning if they tell the graphs apart badly.
Representation kernel_from_distances(const Component& method, const Matrix& distances,
                                     std::span<const int> training, Context& context);

/// For Task::check_job(): throws InputError if the method solves pairs of graphs, and the largest
/// pair would not fit in memory.
void require_pairs_fit(const Component& method, const DataOutline& data);

/// Copies of the listed graphs.
std::vector<Graph> select_graphs(std::span<const Graph> graphs, std::span<const int> positions);
/// 0, 1, ..., count − 1.
std::vector<int> first_positions(Index count);

double squared_distance(std::span<const double> left, std::span<const double> right);
/// The positions of the `count` smallest values, smallest first. Ties go to the earlier position.
std::vector<int> smallest_positions(std::span<const double> values, Index count);

}  // namespace gromlet
