#include "host/run/representation_cache.hpp"

#include <algorithm>

namespace gromlet::host {
namespace {

Index bytes(const Representation& kept) {
  return static_cast<Index>(kept.values.values().size_bytes() + kept.pooled.values().size_bytes());
}

}  // namespace

void RepresentationCache::forget(const std::string& key) {
  const std::lock_guard lock(mutex_);
  items_.remove_if([&](const Item& item) {
    used_ -= item.first == key ? bytes(*item.second) : 0;
    return item.first == key;
  });
}

std::shared_ptr<const Representation> RepresentationCache::get(
    const std::string& key, const std::function<Representation()>& compute) {
  std::unique_lock lock(mutex_);
  if (const auto found = std::ranges::find(items_, key, &Item::first); found != items_.end()) {
    items_.splice(items_.begin(), items_, found);
    return found->second;
  }
  if (!compute) {
    return nullptr;
  }
  lock.unlock();  // Folds compute their own entries side by side.
  auto computed = std::make_shared<const Representation>(compute());
  lock.lock();
  used_ += bytes(*items_.emplace_front(key, computed).second);
  while (used_ > budget_ && items_.size() > 1) {
    used_ -= bytes(*items_.back().second);
    items_.pop_back();
  }
  return computed;
}

}  // namespace gromlet::host
