#include <bit>
#include <cmath>
#include <gromlet/random.hpp>
#include <numbers>
#include <numeric>

namespace gromlet {

std::uint64_t mix(std::uint64_t seed, std::string_view text) {
  for (const char letter : text) {
    seed = mix(seed, static_cast<unsigned char>(letter));
  }
  return mix(seed, text.size());
}

std::uint64_t mix(std::uint64_t seed, std::span<const double> values) {
  for (const double value : values) {
    seed = mix(seed, std::bit_cast<std::uint64_t>(value + 0.0));  // Adding 0 turns −0 into 0.
  }
  return mix(seed, values.size());
}

double Random::normal() {
  const double radius = std::sqrt(-2 * std::log(1 - uniform()));
  return radius * std::cos(2 * std::numbers::pi * uniform());
}

Index Random::pick(std::span<const double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (!(total > 0)) {
    return below(std::ssize(weights));
  }
  double left = uniform() * total;
  Index picked = 0;
  for (Index i = 0; i < std::ssize(weights) && left >= 0; ++i) {
    if (weights[i] > 0) {
      picked = i;
      left -= weights[i];
    }
  }
  return picked;
}

std::vector<int> Random::permutation(Index count) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (Index i = count - 1; i > 0; --i) {
    std::swap(order[i], order[below(i + 1)]);
  }
  return order;
}

}  // namespace gromlet
