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

  /// Null if it is not kept and `compute` is empty.
  std::shared_ptr<const Representation> get(const std::string& key,
                                            const std::function<Representation()>& compute);
  void forget(const std::string& key);

 private:
  using Item = std::pair<std::string, std::shared_ptr<const Representation>>;

  Index budget_;
  Index used_ = 0;
  std::mutex mutex_;
  std::list<Item> items_;  // Last used first.
};

/// What each fold remembers is kept apart, so that it cannot evict what all folds share.
struct RepresentationCaches {
  RepresentationCache between_blocks{Index{512} << 20};
  RepresentationCache in_blocks{Index{256} << 20};
};

}  // namespace gromlet::host
