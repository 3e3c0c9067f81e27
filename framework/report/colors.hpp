#pragma once

#include <gromlet/figures.hpp>
#include <map>

namespace gromlet::report {

inline constexpr const char* kInk = "#1f2933";
inline constexpr const char* kMuted = "#66727f";
inline constexpr const char* kFaint = "#e4e8ec";
inline constexpr const char* kAccent = "#2f6fb7";

/// From pale at 0 to dark at 1.
std::string heat_color(double share);

/// The colours of one figure's groups.
class Palette {
 public:
  /// `groups` may repeat. They get their colours in natural order.
  explicit Palette(std::vector<std::string> groups);

  const std::vector<std::string>& groups() const { return groups_; }
  std::string color(const std::string& group) const;
  /// By the item's tint or else its group.
  std::string color(const Labels& labels, Index item) const;

 private:
  std::vector<std::string> groups_;
  std::map<std::string, std::string> colors_;
};

}  // namespace gromlet::report
