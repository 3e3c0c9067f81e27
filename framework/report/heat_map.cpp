#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/markup.hpp"
#include "report/plots.hpp"

namespace gromlet::report {
namespace {

constexpr int kHeatLevels = 40;
constexpr double kStrip = 6;

bool has_strip(const Labels& labels) {
  return !labels.tints.empty() ||
         std::ranges::any_of(labels.groups, [](const auto& group) { return !group.empty(); });
}

double strip_room(const Labels& labels) { return has_strip(labels) ? kStrip + 2 : 0; }

double widest_name(const Labels& labels) {
  constexpr double kWidest = 80;
  double widest = 0;
  for (const std::string& name : labels.names) {
    widest = std::max(widest, std::min(kWidest, text_width(name)));
  }
  return widest;
}

class HeatMapPainter {
 public:
  HeatMapPainter(const HeatMap& map, Canvas& canvas)
      : map_(map),
        canvas_(canvas),
        rows_(spread_sample(map.values.rows(), HeatMap::kMostRows, 0)),
        columns_(spread_sample(map.values.columns(), HeatMap::kMostRows, 0)),
        values_(submatrix(map.values, rows_, columns_)) {
    for (const double value : values_.values()) {
      if (std::isfinite(value)) {
        low_ = std::min(low_, value);
        high_ = std::max(high_, value);
      }
    }
    std::tie(low_, high_) = map.range.value_or(std::pair(low_, high_));
  }

  void paint(const Box& box) {
    if (values_.values().size() < map_.values.values().size()) {
      canvas_.remark(fmt::format("Heat maps show a sample of at most {} rows and columns.",
                                 HeatMap::kMostRows));
    }
    place_grid(box);
    canvas_.begin_group(R"(shape-rendering="crispEdges")");
    paint_cells();
    paint_strips();
    paint_scale();
    canvas_.end_group();
    annotate_cells();
    paint_names();
  }

 private:
  void place_grid(const Box& box) {
    constexpr double kLine = 14;
    const double room = std::min(box.width, box.height) - 90;
    named_ = box.width > 300 && std::max(values_.rows(), values_.columns()) * kLine <= room;
    upright_names_ = widest_name(map_.columns) + 4 > room / values_.columns();
    left_ = strip_room(map_.rows) + (named_ ? widest_name(map_.rows) + 6 : 0);
    below_ = !named_ ? 0 : upright_names_ ? widest_name(map_.columns) + 6 : kLine + 2;
    const Box free = box.inset(left_ + (map_.row_title.empty() ? 0 : 20), strip_room(map_.columns),
                               46, below_ + (map_.column_title.empty() ? 4 : 22));
    // Square cells, unless that would leave a sliver.
    const double side = std::min(free.width / values_.columns(), free.height / values_.rows());
    const double width = std::max(side * values_.columns(), free.width / 3);
    const double height = std::max(side * values_.rows(), free.height / 3);
    grid_ = {free.center().x - width / 2, free.center().y - height / 2, width, height};
  }

  Box cell(Index row, Index column) const {
    const double width = grid_.width / values_.columns();
    const double height = grid_.height / values_.rows();
    return {grid_.x + column * width, grid_.y + row * height, width, height};
  }

  /// −1 for a value that is not drawn.
  int level(Index row, Index column) const {
    const double value = values_(row, column);
    const double share = (value - low_) / (high_ - low_);
    return std::isfinite(value) ? std::lround(kHeatLevels * (share > 0 ? std::min(share, 1.0) : 0))
                                : -1;
  }

  /// One path of horizontal runs for each colour, in units of cells: a few bytes a cell.
  void paint_cells() {
    struct Runs {
      std::string steps = "M0 .5";
      Index row = 0;
      Index column = 0;
    };
    std::map<int, Runs> by_level;
    for (Index row = 0; row < values_.rows(); ++row) {
      for (Index start = 0, end = 0; start < values_.columns(); start = end) {
        const int shade = level(row, start);
        while (end < values_.columns() && level(row, end) == shade) {
          ++end;
        }
        Runs& runs = by_level[shade];
        runs.steps += fmt::format("m{} {}h{}", start - runs.column, row - runs.row, end - start);
        runs.row = row;
        runs.column = end;
      }
    }
    by_level.erase(-1);
    canvas_.begin_group(fmt::format("transform=\"matrix({:.4f} 0 0 {:.4f} {:.1f} {:.1f})\"",
                                    cell(0, 0).width, cell(0, 0).height, grid_.x, grid_.y));
    for (const auto& [shade, runs] : by_level) {
      canvas_.path(runs.steps, fmt::format(R"(fill="none" stroke="{}")",
                                           heat_color(1.0 * shade / kHeatLevels)));
    }
    canvas_.end_group();
  }

  void paint_strips() {
    if (has_strip(map_.rows)) {
      for (Index i = 0; i < values_.rows(); ++i) {
        canvas_.rectangle({grid_.x - kStrip - 2, cell(i, 0).y, kStrip, cell(i, 0).height + 0.1},
                          canvas_.palette().color(map_.rows, rows_[i]),
                          hover_text(map_.rows, rows_[i]));
      }
    }
    if (has_strip(map_.columns)) {
      for (Index j = 0; j < values_.columns(); ++j) {
        canvas_.rectangle({cell(0, j).x, grid_.y - kStrip - 2, cell(0, j).width + 0.1, kStrip},
                          canvas_.palette().color(map_.columns, columns_[j]),
                          hover_text(map_.columns, columns_[j]));
      }
    }
  }

  void paint_scale() {
    constexpr int kSteps = 16;
    if (low_ > high_) {
      return;
    }
    const Box bar{grid_.right() + 8, grid_.y + 15, 8, grid_.height - 30};
    for (int step = 0; step < kSteps; ++step) {
      canvas_.rectangle(
          {bar.x, bar.y + step * bar.height / kSteps, bar.width, bar.height / kSteps + 0.2},
          heat_color(1 - step / (kSteps - 1.0)));
    }
    canvas_.text({bar.x - 2, grid_.y + 5}, rounded(high_, 2), {.anchor = "start"});
    canvas_.text({bar.x - 2, grid_.bottom() - 5}, rounded(low_, 2), {.anchor = "start"});
  }

  void annotate_cells() {
    const std::size_t most_cells = map_.print_values ? 2500 : 256;
    if (values_.values().size() > most_cells) {
      return;
    }
    const auto name = [](const Labels& labels, Index item) {
      return labels.names.empty() ? std::to_string(item) : labels.names[item];
    };
    canvas_.begin_group(R"(pointer-events="all")");
    for (Index i = 0; i < values_.rows(); ++i) {
      for (Index j = 0; j < values_.columns(); ++j) {
        const std::string value = rounded(values_(i, j));
        if (map_.print_values && text_width(value) < cell(i, j).width) {
          canvas_.text(cell(i, j).center(), value,
                       {.color = level(i, j) > 0.6 * kHeatLevels ? "#fff" : kInk});
        }
        canvas_.rectangle(cell(i, j), "none",
                          fmt::format("{} × {}: {}", name(map_.rows, rows_[i]),
                                      name(map_.columns, columns_[j]), value));
      }
    }
    canvas_.end_group();
  }

  void paint_names() {
    if (!named_) {
      return;
    }
    for (Index i = 0; i < std::ssize(map_.rows.names); ++i) {
      canvas_.text({grid_.x - strip_room(map_.rows) - 5, cell(i, 0).center().y}, map_.rows.names[i],
                   {.anchor = "end", .room = widest_name(map_.rows)});
    }
    for (Index j = 0; j < std::ssize(map_.columns.names); ++j) {
      canvas_.text({cell(0, j).center().x, grid_.bottom() + (upright_names_ ? 5 : 10)},
                   map_.columns.names[j],
                   {.anchor = upright_names_ ? "end" : "middle",
                    .upright = upright_names_,
                    .room = widest_name(map_.columns)});
    }
    canvas_.text({grid_.x - left_ - 11, grid_.center().y}, map_.row_title,
                 {.color = kInk, .upright = true, .room = grid_.height});
    canvas_.text({grid_.center().x, grid_.bottom() + below_ + 12}, map_.column_title,
                 {.color = kInk, .room = grid_.width});
  }

  const HeatMap& map_;
  Canvas& canvas_;
  std::vector<int> rows_;
  std::vector<int> columns_;
  Matrix values_;
  double low_ = HUGE_VAL;
  double high_ = -HUGE_VAL;
  Box grid_;
  double left_ = 0;   // Taken by the rows' strip and names.
  double below_ = 0;  // Taken by the columns' names.
  bool named_ = false;
  bool upright_names_ = false;
};

}  // namespace

void draw_heat_map(const HeatMap& map, const Box& box, Canvas& canvas) {
  if (!map.values.empty()) {
    HeatMapPainter(map, canvas).paint(box);
  }
}

}  // namespace gromlet::report
