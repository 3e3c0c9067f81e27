#pragma once

#include <gromlet/context.hpp>
#include <map>
#include <mutex>
#include <optional>

#include "message.hpp"

namespace gromlet::mpi {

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
  void deliver(Index block, std::vector<double> result);
  /// Any number of results, as append_result() wrote them.
  void deliver_all(Message results);

  /// Both are for when one thread is left.
  bool has_collected_all() const { return next_to_collect_ == blocks_.count; }
  /// All results, unless they are only for files.
  Message& collected() { return collected_; }

 private:
  /// Results can be large, so they stay where they arrived.
  struct Result {
    std::span<const double> values;
    std::shared_ptr<const void> owner;
  };

  void add(Index block, Result result);

  const Blocks& blocks_;
  Index workers_;
  std::mutex mutex_;
  Index next_to_give_ = 0;
  Index next_to_collect_ = 0;
  std::map<Index, Result> early_;
  Index early_values_ = 0;
  Message collected_;
};

}  // namespace gromlet::mpi
