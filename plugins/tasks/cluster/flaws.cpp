#include "flaws.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/text.hpp>
#include <gromlet/toolkit/scores.hpp>

namespace gromlet::cluster {
namespace {

/// A cluster this many times smaller than the mean holds outliers.
constexpr double kOutlierRatio = 15;
constexpr std::size_t kMostOutliersNamed = 3;

std::string names_in(std::span<const int> items, const std::function<std::string(Index)>& name_of) {
  std::vector<std::string> names;
  for (const int item : items.first(std::min(items.size(), kMostOutliersNamed))) {
    names.push_back(name_of(item));
  }
  return join(names) + (items.size() > names.size()
                            ? fmt::format(" and {} more", items.size() - names.size())
                            : "");
}

}  // namespace

void warn_of_flaws(const Value& metrics, const Truth& truth, std::span<const int> found,
                   const std::function<std::string(Index item)>& name_of, Context& context) {
  const std::vector<Value>& sizes = metrics.at("cluster_sizes").items();
  const Index count = std::ssize(sizes);
  const auto is_tiny = [&](const Value& size) {
    return size.integer() * kOutlierRatio * count < std::ssize(found);
  };
  std::vector<int> outliers;
  for (int item = 0; item < std::ssize(found); ++item) {
    if (is_tiny(sizes[found[item]])) {
      outliers.push_back(item);
    }
  }
  const Index filled = count - std::ranges::count(sizes, 0, &Value::integer);
  const Value* ari = metrics.find("ari");
  constexpr double kRightClusters = 0.9;  // Then a tiny cluster is a rare kind, rightly found.
  // By chance, the index varies by about 1.4 over the number of scored items.
  const double scored = std::ranges::count_if(truth.of_item, [](int kind) { return kind >= 0; });

  if (filled < count) {
    context.warn_of_flaw(
        fmt::format("the {} fill only {} of {} clusters", truth.items, filled, count),
        "the method sees too few differences between them; give it 'features' that differ, or a "
        "dictionary more 'atoms' and 'embedding: distances'");
  } else if (!outliers.empty() && (ari == nullptr || ari->real() < kRightClusters)) {
    const Index tiny = std::ranges::count_if(sizes, is_tiny);
    context.warn_of_flaw(
        fmt::format("outliers among the {} take clusters of their own", truth.items),
        fmt::format("{} of the {} clusters {} only {}; leave those out of the data, or set "
                    "'clusters: {}', and give a dictionary as many 'atoms'",
                    tiny, count, tiny == 1 ? "holds" : "hold", names_in(outliers, name_of),
                    count + tiny));
  } else if (ari != nullptr && ari->real() < std::clamp(4 / scored, 0.01, 0.5)) {
    context.warn_of_flaw(
        fmt::format("the clusters match the {} no better than chance", truth.kinds),
        fmt::format("the ARI is {:.3f}; {}", ari->real(), kCureForChance));
  }
}

}  // namespace gromlet::cluster
