#pragma once

#include <functional>
#include <gromlet/matrix.hpp>
#include <memory>

namespace gromlet::host {

/// Threads of its own, from oneTBB. No function that it is given may throw.
class ThreadPool {
 public:
  using Work = std::function<void(Index item)>;

  /// The cores that this process may use.
  static int cores();

  explicit ThreadPool(int threads);
  ~ThreadPool();

  int threads() const;
  void for_each(Index count, const Work& work);
  /// Items 0, 1, ... for as long as `is_wanted`, with at most `in_flight` between their compute()
  /// and the end of their collect(). They are collected one at a time, in order.
  void pipeline(Index in_flight, const std::function<bool(Index item)>& is_wanted,
                const Work& compute, const Work& collect);

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}  // namespace gromlet::host
