#include "dispatcher.hpp"

#include <algorithm>

namespace gromlet::mpi {

void append_result(Index block, std::span<const double> result, Message& results) {
  results.insert(results.end(), {static_cast<double>(block), static_cast<double>(result.size())});
  results.insert(results.end(), result.begin(), result.end());
}

void for_each_result(std::span<const double> results,
                     const std::function<void(Index, std::span<const double>)>& visit) {
  while (!results.empty()) {
    const auto length = static_cast<Index>(results[1]);
    visit(static_cast<Index>(results[0]), results.subspan(2, length));
    results = results.subspan(2 + length);
  }
}

/// Only one thread can find the next range, so one collects at a time, and without the lock.
void Dispatcher::deliver(Message results) {
  if (results.empty()) {
    return;
  }
  std::unique_lock lock(mutex_);
  const auto first = static_cast<Index>(results.front());
  early_values_ += std::ssize(results);
  early_.emplace(first, std::move(results));
  while (auto next = early_.extract(next_to_collect_)) {
    lock.unlock();
    Index count = 0;
    for_each_result(next.mapped(), [&](Index block, std::span<const double> result) {
      blocks_.collect(block, result);
      ++count;
    });
    if (!blocks_.only_for_files) {
      collected_.insert(collected_.end(), next.mapped().begin(), next.mapped().end());
    }
    lock.lock();
    next_to_collect_ += count;
    early_values_ -= std::ssize(next.mapped());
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
  // Ranges shrink towards the end, so that all workers finish together.
  const Range range = {next_to_give_, std::clamp<Index>(left / (2 * workers_), 1, wanted)};
  next_to_give_ += range.count;
  return range;
}

}  // namespace gromlet::mpi
