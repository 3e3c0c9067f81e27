#pragma once

#include "report/colors.hpp"

namespace gromlet::report {

struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  double right() const { return x + width; }
  double bottom() const { return y + height; }
  Point center() const { return {x + width / 2, y + height / 2}; }
  Box inset(double left, double top, double right, double bottom) const {
    return {x + left, y + top, width - left - right, height - top - bottom};
  }
};

struct TextStyle {
  const char* anchor = "middle";
  const char* color = kMuted;
  bool bold = false;
  bool upright = false;  ///< Reads from the bottom up.
  double room = 400;     ///< Longer text is cut.
};

/// About the width of a character, in the widest of the usual fonts.
inline constexpr double kCharacterWidth = 6.6;
double text_width(std::string_view text);

/// One figure's SVG elements. All text and hover text is escaped here; `style` is trusted.
class Canvas {
 public:
  explicit Canvas(Palette palette) : palette_(std::move(palette)) {}

  void rectangle(const Box& box, std::string_view fill, std::string_view hover = {});
  void circle(Point center, double radius, std::string_view fill, std::string_view hover = {});
  void line(Point from, Point to, std::string_view style = {});
  void path(std::string_view steps, std::string_view style);
  /// Centred on at.y.
  void text(Point at, std::string_view words, const TextStyle& style = {});
  void begin_group(std::string_view style);
  void end_group();

  /// Adds a sentence to the caption, once.
  void remark(const std::string& sentence);

  const Palette& palette() const { return palette_; }
  const std::string& elements() const { return elements_; }
  const std::string& remarks() const { return remarks_; }

 private:
  void close(std::string_view tag, std::string_view hover);

  Palette palette_;
  std::string elements_;
  std::string remarks_;
};

/// The item's name and group.
std::string hover_text(const Labels& labels, Index item);

}  // namespace gromlet::report
