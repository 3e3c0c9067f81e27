#include "inspection.hpp"

#include <sstream>

namespace gromlet::testing {

Index occurrences(const std::string& text, const std::string& part) {
  return std::ssize(all_between(text, part, ""));
}

std::vector<std::string> all_between(const std::string& text, const std::string& before,
                                     const std::string& after) {
  std::vector<std::string> found;
  for (auto at = text.find(before); at != std::string::npos; at = text.find(before, at)) {
    at += before.size();
    found.push_back(text.substr(at, text.find(after, at) - at));
  }
  return found;
}

std::map<std::string, report::Point> hover_points(const std::string& svg) {
  std::map<std::string, report::Point> points;
  for (const std::string& circle : all_between(svg, "<circle", "\n")) {
    const auto number = [&](const char* before) {
      return std::stod(all_between(circle, before, "\"").at(0));
    };
    for (const std::string& name : all_between(circle, "<title>", "</title>")) {
      points[name] = {number("cx=\""), number("cy=\"")};
    }
  }
  return points;
}

Matrix heat_map_brightness(const std::string& svg, Index rows, Index columns) {
  Matrix cells(rows, columns, -1);
  for (const std::string& path : all_between(svg, "<path d=\"M0 .5", "/>")) {
    const unsigned long color = std::stoul(all_between(path, "#", "\"").at(0), nullptr, 16);
    std::istringstream steps(path);
    Index row = 0;
    Index column = 0;
    char letter = 0;
    for (Index right = 0, down = 0, run = 0; steps >> letter >> right >> down >> letter >> run;) {
      row += down;
      for (column += right; run > 0; --run) {
        REQUIRE((row < rows && column < columns));
        cells(row, column++) = (color >> 16U) + (color >> 8U & 0xFFU) + (color & 0xFFU);
      }
    }
  }
  return cells;
}

std::string fixture_plugins() {
  return "plugins: ['" + build_path("tests/report-plugins") + "']\n";
}

}  // namespace gromlet::testing
