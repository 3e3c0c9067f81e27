#pragma once

#include <deque>

#include "mixture.hpp"

namespace gromlet::frame {

/// Training graphs, ready for the distance.
class Sample {
 public:
  Sample(std::span<const Graph> graphs, const AtomDistance& distance);
  /// Of several processes, each keeps only the graphs of its own resident_batches().
  Sample(const GraphStream& graphs, const AtomDistance& distance, Context& context);
  Index size() const { return std::ssize(at_hand_); }
  Index nodes() const { return nodes_; }
  Index feature_columns() const { return feature_columns_; }

  /// One of this process's own, or one that was fetched.
  const Graph& graph(Index position) const { return *at_hand_[position]; }
  void fetch(std::span<const Index> positions) const;
  /// Made on first use, so that a process holds only those that it works on. No two threads may ask
  /// for one graph at once.
  const PreparedGraph& prepared(Index graph) const;
  /// Widens `box` to hold every graph.
  void widen(AtomBox& box, Context& context) const;

  std::vector<int> classes;     ///< All kNoClass unless set.
  std::vector<double> weights;  ///< All 1 unless set.

 private:
  void point_at(std::span<const Graph> graphs);
  void count(const Graph& graph);

  const AtomDistance& distance_;
  const GraphStream* stream_ = nullptr;
  Index nodes_ = 0;
  Index feature_columns_ = 0;
  mutable std::deque<Graph> copies_;
  mutable std::vector<const Graph*> at_hand_;
  mutable std::vector<Prepared> prepared_;
};

/// The items [first, last) of one block.
struct Batch {
  Index first = 0;
  Index last = 0;
  Index number = 0;
};

/// Blocks of `items` items, each of which stays in its process.
Blocks resident_batches(Index items, std::function<std::vector<double>(Batch)> work,
                        std::function<void(Batch, std::span<const double>)> collect);

}  // namespace gromlet::frame
