#pragma once

#include <gromlet/interfaces/task.hpp>
#include <list>
#include <mutex>

namespace gromlet::host {

/// Keeps embeddings and matrices for later folds, tasks and points of a sweep. Safe from any
/// thread.
class RepresentationCache {
 public:
  /// Beyond `bytes`, the entries that were used longest ago go. The newest always stays.
  explicit RepresentationCache(Index bytes) : budget_(bytes) {}

  std::shared_ptr<const Representation> get(const std::string& key,
                                            const std::function<Representation()>& compute);

 private:
  using Item = std::pair<std::string, std::shared_ptr<const Representation>>;

  Index budget_;
  Index used_ = 0;
  std::mutex mutex_;
  std::list<Item> items_;  // Last used first.
};

/// Each process of a run computes other blocks, yet all must agree on what is left to do between
/// blocks. So what blocks remember is kept apart, and can neither spare nor evict that work.
struct RepresentationCaches {
  RepresentationCache between_blocks{Index{512} << 20};
  RepresentationCache in_blocks{Index{256} << 20};
};

}  // namespace gromlet::host
