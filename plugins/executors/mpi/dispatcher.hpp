#pragma once

#include <map>
#include <mutex>

#include "world.hpp"

namespace gromlet::mpi {

/// In a message, each block's result follows its number and its length.
void append_result(Index block, std::span<const double> result, Message& results);
void for_each_result(std::span<const double> results,
                     const std::function<void(Index, std::span<const double>)>& visit);

/// Blocks in a row. None means: ask again.
struct Range {
  Index first = 0;
  Index count = 0;
};

/// The leader's list of blocks: it hands them out, and collects their results in order. Safe from
/// any thread.
class Dispatcher {
 public:
  Dispatcher(const Blocks& blocks, Index workers) : blocks_(blocks), workers_(workers) {}

  /// Up to `wanted` blocks for a worker; or nothing, if none are left.
  std::optional<Range> take(Index wanted);
  /// The results of one range, or none.
  void deliver(Message results);

  /// All results, unless they are only for files.
  Message& collected() { return collected_; }

 private:
  const Blocks& blocks_;
  Index workers_;
  std::mutex mutex_;
  Index next_to_give_ = 0;
  Index next_to_collect_ = 0;
  std::map<Index, Message> early_;  // By their first block.
  Index early_values_ = 0;
  Message collected_;
};

}  // namespace gromlet::mpi
