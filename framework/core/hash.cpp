#include "core/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace gromlet {

std::uint64_t hash_text(std::uint64_t seed, std::string_view bytes) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace gromlet
