#include "dispatcher.hpp"

#include <algorithm>

namespace gromlet::mpi {

void Dispatcher::deliver(Index block, std::vector<double> result) {
  const auto owner = std::make_shared<const std::vector<double>>(std::move(result));
  add(block, {*owner, owner});
}

void Dispatcher::deliver_all(Message results) {
  const auto owner = std::make_shared<const Message>(std::move(results));
  for_each_result(*owner, [&](Index block, auto values) { add(block, {values, owner}); });
}

/// Only one thread can find the next block, so one collects at a time, and without the lock.
void Dispatcher::add(Index block, Result result) {
  std::unique_lock lock(mutex_);
  early_values_ += std::ssize(result.values);
  early_.emplace(block, std::move(result));
  while (const auto next = early_.extract(next_to_collect_)) {
    lock.unlock();
    const std::span<const double> values = next.mapped().values;
    blocks_.collect(next.key(), values);
    if (!blocks_.only_for_files) {
      append_result(next.key(), values, collected_);
    }
    lock.lock();
    ++next_to_collect_;
    early_values_ -= std::ssize(values);
  }
}

std::optional<Range> Dispatcher::take(Index wanted) {
  constexpr Index kMostEarlyValues = Index{16} << 20;  // 128 MB wait for a slow block, no more.
  const std::lock_guard lock(mutex_);
  const Index left = blocks_.count - next_to_give_;
  if (left == 0) {
    return std::nullopt;
  }
  if (early_values_ > kMostEarlyValues) {
    return Range();
  }
  // Ranges shrink towards the end, so that workers who hold two still finish together.
  const Range range = {next_to_give_, std::clamp<Index>(left / (4 * workers_), 1, wanted)};
  next_to_give_ += range.count;
  return range;
}

}  // namespace gromlet::mpi
