#pragma once

#include <cstdint>
#include <gromlet/matrix.hpp>
#include <span>
#include <string_view>
#include <vector>

namespace gromlet {

/// A seed for one item of some work, so that results do not depend on which thread gets it.
constexpr std::uint64_t mix(std::uint64_t seed, std::uint64_t item) {
  // SplitMix64's finaliser (Steele, Lea and Flood, 2014).
  std::uint64_t bits = seed * 0xd1342543de82ef95U + (item + 1) * 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}
std::uint64_t mix(std::uint64_t seed, std::string_view text);
std::uint64_t mix(std::uint64_t seed, std::span<const double> values);

/// Cheap to seed, and the same on every standard library, which <random>'s distributions are not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : seed_(seed) {}

  std::uint64_t bits() { return mix(seed_, drawn_++); }
  /// In [0, 1).
  double uniform() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
  /// In [0, count).
  Index below(Index count) { return static_cast<Index>(bits() % count); }
  double normal();
  /// An index, in proportion to its weight; uniformly if all weights are 0.
  Index pick(std::span<const double> weights);
  std::vector<int> permutation(Index count);

 private:
  std::uint64_t seed_;
  std::uint64_t drawn_ = 0;
};

}  // namespace gromlet
