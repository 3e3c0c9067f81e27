#pragma once

#include "mixture.hpp"

namespace gromlet::frame {

/// Training graphs, ready for the distance.
class Sample {
 public:
  Sample(std::span<const Graph> graphs, const AtomDistance& distance);
  Index size() const { return std::ssize(graphs); }

  /// Made on first use, so that a process holds only those that it works on. No two threads may ask
  /// for one graph at once.
  const PreparedGraph& prepared(Index graph) const;
  /// Widens `box` to hold every graph.
  void widen(AtomBox& box, Context& context) const;

  std::span<const Graph> graphs;
  std::vector<int> classes;     ///< All kNoClass unless set.
  std::vector<double> weights;  ///< All 1 unless set.

 private:
  const AtomDistance& distance_;
  mutable std::vector<Prepared> prepared_;
};

/// The items [first, last) of one block.
struct Batch {
  Index first = 0;
  Index last = 0;
};

/// Blocks of `items` items, each of which stays in its process.
Blocks resident_batches(Index items, std::function<std::vector<double>(Batch)> work,
                        std::function<void(Batch, std::span<const double>)> collect);

}  // namespace gromlet::frame
