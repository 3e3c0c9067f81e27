#pragma once

#include <atomic>
#include <gromlet/graph.hpp>
#include <mutex>

namespace gromlet::host {

/// Graphs that are made when someone first asks for all of them. Safe from any thread.
class LazyGraphs {
 public:
  std::span<const Graph> get(const std::function<std::vector<Graph>()>& make) const {
    if (!is_made_) {
      const std::lock_guard lock(mutex_);
      if (!is_made_) {
        graphs_ = make();
        is_made_ = true;
      }
    }
    return graphs_;
  }

  /// Empty until they are made.
  std::span<const Graph> if_made() const {
    return is_made_ ? std::span<const Graph>(graphs_) : std::span<const Graph>();
  }

 private:
  mutable std::mutex mutex_;
  mutable std::atomic<bool> is_made_ = false;
  mutable std::vector<Graph> graphs_;
};

}  // namespace gromlet::host
