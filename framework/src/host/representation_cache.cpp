#include "host/representation_cache.hpp"

#include <algorithm>

namespace gromlet::host {

std::shared_ptr<const Representation> RepresentationCache::get(
    const std::string& key, const std::function<Representation()>& compute) {
  const auto bytes = [](const Item& item) {
    return static_cast<Index>(item.second->values.values().size_bytes() +
                              item.second->pooled.values().size_bytes());
  };
  std::unique_lock lock(mutex_);
  if (const auto found = std::ranges::find(items_, key, &Item::first); found != items_.end()) {
    items_.splice(items_.begin(), items_, found);
    return found->second;
  }
  lock.unlock();  // Folds compute their own entries side by side.
  auto computed = std::make_shared<const Representation>(compute());
  lock.lock();
  used_ += bytes(items_.emplace_front(key, computed));
  while (used_ > budget_ && items_.size() > 1) {
    used_ -= bytes(items_.back());
    items_.pop_back();
  }
  return computed;
}

}  // namespace gromlet::host
