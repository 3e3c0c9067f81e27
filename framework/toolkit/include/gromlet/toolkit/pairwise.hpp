#pragma once

// Matrices of distances. Graphs that share a Distance::fingerprint() are solved as one, and under a
// symmetric distance a pair is solved one way round.

#include <gromlet/interfaces/distance.hpp>
#include <gromlet/outputs.hpp>

namespace gromlet {

struct SolveCounts {
  Index solves = 0;
  Index stopped_short = 0;  ///< Solves that reached their iteration limit.
};

struct DistanceMatrix : SolveCounts {
  Matrix values;
};

struct WrittenDistances : SolveCounts {
  double mean = 0;  ///< Off the diagonal.
};

/// Between all of `graphs`.
DistanceMatrix pairwise_distances(const Distance& distance, std::span<const Prepared> graphs,
                                  Context& context);
/// The same a tile at a time, so that the matrix need not fit in memory. The result may feed only
/// files and metrics: see Blocks::only_for_files.
WrittenDistances write_pairwise_distances(const Distance& distance,
                                          std::span<const Prepared> graphs, TileWriter& file,
                                          Context& context);
/// From each of `rows` to each of `columns`.
DistanceMatrix cross_distances(const Distance& distance, std::span<const Prepared> rows,
                               std::span<const Prepared> columns, Context& context);

}  // namespace gromlet
