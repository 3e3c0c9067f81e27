#pragma once

// Hashes for caches and checksums. Seeds, and what models store, come from mix() instead, whose
// values must never change.

#include <cstdint>
#include <span>
#include <string_view>

namespace gromlet {

std::uint64_t hash_text(std::uint64_t seed, std::string_view bytes);

/// For numbers, and for structs without padding.
template <class Items>
std::uint64_t hash_array(std::uint64_t seed, const Items& items) {
  return hash_text(seed,
                   {reinterpret_cast<const char*>(items.data()), std::span(items).size_bytes()});
}

}  // namespace gromlet
