#pragma once

#include <gromlet/interfaces/distance.hpp>

namespace gromlet {

struct SolveCounts {
  Index solves = 0;
  Index stopped_short = 0;  ///< Solves that reached their iteration limit.
};

struct DistanceMatrix : SolveCounts {
  Matrix values;
};

using TileVisitor = std::function<void(Index top, Index left, const Matrix& tile)>;

/// Between all of `graphs`. For a symmetric distance, each pair is solved once.
DistanceMatrix pairwise_distances(const Distance& distance, std::span<const Prepared> graphs,
                                  Context& context);
/// The same a tile at a time, so that the matrix need not fit in memory. `visit` may feed only
/// files and metrics: see Blocks::only_for_files.
SolveCounts for_each_distance_tile(const Distance& distance, std::span<const Prepared> graphs,
                                   Context& context, const TileVisitor& visit);
/// From each of `rows` to each of `columns`.
DistanceMatrix cross_distances(const Distance& distance, std::span<const Prepared> rows,
                               std::span<const Prepared> columns, Context& context);

}  // namespace gromlet
