#include "report/canvas.hpp"

#include <fmt/core.h>

#include <cmath>

#include "report/markup.hpp"

namespace gromlet::report {

double text_width(std::string_view text) { return kCharacterWidth * length_of(text); }

void Canvas::rectangle(const Box& box, std::string_view fill, std::string_view hover) {
  elements_ +=
      fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}")", box.x,
                  box.y, box.width, box.height, fill);
  close("rect", hover);
}

void Canvas::circle(Point center, double radius, std::string_view fill, std::string_view hover) {
  elements_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}")", center.x,
                           center.y, radius, fill);
  close("circle", hover);
}

void Canvas::line(Point from, Point to, std::string_view style) {
  path(fmt::format("M{:.1f} {:.1f}L{:.1f} {:.1f}", from.x, from.y, to.x, to.y), style);
}

void Canvas::path(std::string_view steps, std::string_view style) {
  elements_ += fmt::format("<path d=\"{}\" {}/>\n", steps, style);
}

void Canvas::text(Point at, std::string_view words, const TextStyle& style) {
  if (words.empty()) {
    return;
  }
  const std::string place =
      style.upright ? fmt::format("transform=\"translate({:.1f} {:.1f}) rotate(-90)\"", at.x, at.y)
                    : fmt::format(R"(x="{:.1f}" y="{:.1f}")", at.x, at.y);
  elements_ += fmt::format("<text {} dy=\"4\" text-anchor=\"{}\" fill=\"{}\"{}>{}</text>\n", place,
                           style.anchor, style.color, style.bold ? R"( font-weight="600")" : "",
                           escaped(shortened(words, std::lround(style.room / kCharacterWidth))));
}

void Canvas::begin_group(std::string_view style) { elements_ += fmt::format("<g {}>\n", style); }
void Canvas::end_group() { elements_ += "</g>\n"; }

void Canvas::remark(const std::string& sentence) {
  if (remarks_.find(sentence) == std::string::npos) {
    remarks_ += " " + sentence;
  }
}

void Canvas::close(std::string_view tag, std::string_view hover) {
  constexpr Index kLongestHover = 160;
  elements_ += hover.empty() ? "/>\n"
                             : fmt::format("><title>{}</title></{}>\n",
                                           escaped(shortened(hover, kLongestHover)), tag);
}

std::string hover_text(const Labels& labels, Index item) {
  const std::string name = labels.names.empty() ? "" : labels.names[item];
  const std::string group = labels.groups.empty() ? "" : labels.groups[item];
  return name + (name.empty() || group.empty() ? "" : ", ") + group;
}

}  // namespace gromlet::report
