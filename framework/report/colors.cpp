#include "report/colors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <gromlet/words.hpp>

namespace gromlet::report {
namespace {

constexpr std::array kHeatStops = {0xf6f9f4U, 0xbfe3c9U, 0x58b6c0U, 0x2773aeU, 0x16275bU};
constexpr std::array kRainbowStops = {0x3b56b5U, 0x2aa3d1U, 0x3cb371U,
                                      0xe8c22eU, 0xee7d2bU, 0xc8325aU};
constexpr std::array kGroupColors = {kAccent,   "#ee8a1f", "#2a9d72", "#d1455b", "#8a63c7",
                                     "#5cc0e0", "#8c6239", "#e68ac3", "#b5b82c", "#27364b"};
constexpr const char* kUngrouped = "#a5aeb8";

std::string blend(std::span<const unsigned> stops, double share) {
  const double place = (share > 0 ? std::min(share, 1.0) : 0) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  std::string color = "#";
  for (const unsigned shift : {16U, 8U, 0U}) {
    const double level =
        std::lerp(stops[below] >> shift & 0xFFU, stops[below + 1] >> shift & 0xFFU, place - below);
    color += fmt::format("{:02x}", std::lround(level));
  }
  return color;
}

}  // namespace

std::string heat_color(double share) { return blend(kHeatStops, share); }

Palette::Palette(std::vector<std::string> groups) {
  for (std::string& group : groups) {
    if (!group.empty() && colors_.emplace(group, "").second) {
      groups_.push_back(std::move(group));
    }
  }
  std::ranges::sort(groups_, natural_less);
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    colors_[groups_[i]] = groups_.size() <= kGroupColors.size()
                              ? kGroupColors[i]
                              : blend(kRainbowStops, i / (groups_.size() - 1.0));
  }
}

std::string Palette::color(const std::string& group) const {
  if (const auto found = colors_.find(group); found != colors_.end()) {
    return found->second;
  }
  return groups_.empty() ? kAccent : kUngrouped;
}

std::string Palette::color(const Labels& labels, Index item) const {
  if (!labels.tints.empty()) {
    return blend(kRainbowStops, labels.tints[item]);
  }
  return color(labels.groups.empty() ? "" : labels.groups[item]);
}

}  // namespace gromlet::report
