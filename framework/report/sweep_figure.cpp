#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "report/comparison.hpp"
#include "report/result_figures.hpp"

namespace gromlet::report {
namespace {

constexpr std::size_t kMostSeries = 10;
constexpr std::size_t kMostSweepPanels = 6;

using Reading = std::function<std::optional<double>(const Value& result)>;

/// The results that have a swept key, sorted into one series for each method and other setting.
class Sweep {
 public:
  Sweep(const TaskResults& task, const std::string& key) : task_(task.task), key_(key) {
    std::vector<Value> settings = settings_of(task);
    const bool numeric = std::ranges::all_of(settings, [&](const Value& setting) {
      return setting.find(key) == nullptr || setting.at(key).is_number();
    });
    for (std::size_t i = 0; i < settings.size(); ++i) {
      if (settings[i].find(key) != nullptr) {
        const Value value = settings[i].take(key);
        const std::string rest = setting_text(settings[i]);
        series_named(task.results[i]->at("method").text() + (rest.empty() ? "" : ", ") + rest)
            .points.push_back({numeric ? value.real() : place_of(value), task.results[i]});
      }
    }
    series_count_ = series_.size();
    series_.resize(std::min(series_count_, kMostSeries));
    for (Series& series : series_) {
      std::ranges::stable_sort(series.points, {}, &SweepPoint::x);
    }
  }

  CurvePlot plot(const Reading& height, const Reading& spread = nullptr) const {
    CurvePlot plot{key_, {}, x_names_};
    for (const auto& [name, points] : series_) {
      Curve& curve = plot.curves.emplace_back(Curve{name});
      for (const auto& [x, result] : points) {
        if (const auto y = height(*result)) {
          curve.x.push_back(x);
          curve.y.push_back(*y);
          curve.spread.push_back(spread ? spread(*result).value_or(0) : 0);
        }
      }
    }
    return plot;
  }

  Figure figure(const std::string& what, std::string caption, std::vector<Panel> panels) const {
    if (series_count_ > series_.size()) {
      caption +=
          fmt::format(" These are the first {} of {} curves.", series_.size(), series_count_);
    }
    return {"sweep-" + key_, fmt::format("{}{} against {}", task_, what, key_), caption,
            std::move(panels)};
  }

 private:
  struct SweepPoint {
    double x = 0;
    const Value* result = nullptr;
  };
  struct Series {
    std::string name;
    std::vector<SweepPoint> points;
  };

  Series& series_named(const std::string& name) {
    const auto found = std::ranges::find(series_, name, &Series::name);
    return found != series_.end() ? *found : series_.emplace_back(Series{name, {}});
  }

  double place_of(const Value& value) {
    const std::string name = value_text(value);
    if (std::ranges::count(x_names_, name) == 0) {
      x_names_.push_back(name);
    }
    return std::ranges::find(x_names_, name) - x_names_.begin();
  }

  std::string task_;
  std::string key_;
  std::vector<Series> series_;
  std::size_t series_count_ = 0;
  std::vector<std::string> x_names_;
};

bool changes(const Curve& curve) {
  return std::ranges::adjacent_find(curve.y, std::not_equal_to()) != curve.y.end();
}

/// Once for all the series that share it.
void add_chance_levels(const Sweep& sweep, const std::string& score, CurvePlot& plot) {
  for (Curve& level :
       sweep.plot([&](const Value& result) { return chance_of(result, score); }).curves) {
    level.name = "chance";
    level.baseline = true;
    const Curve& last = plot.curves.back();
    if (!level.y.empty() && !(last.baseline && last.x == level.x && last.y == level.y)) {
      plot.curves.push_back(level);
    }
  }
}

}  // namespace

std::vector<std::string> swept_keys(const TaskResults& task) {
  std::vector<std::string> keys;
  for (const Value* result : task.results) {
    const Value swept = swept_values(*result);
    for (const Value::Member& member : swept.members()) {
      if (std::ranges::count(keys, member.key) == 0) {
        keys.push_back(member.key);
      }
    }
  }
  return keys;
}

Figure sweep_figure(const TaskResults& task, const std::string& key) {
  const Sweep sweep(task, key);
  const std::vector<std::string> names = metric_names(task.results);
  std::vector<Panel> scores;
  std::vector<Panel> others;
  bool has_spread = false;
  for (const std::string& name : names) {
    CurvePlot plot = sweep.plot([&](const Value& result) { return metric_of(result, name); },
                                [&](const Value& result) { return spread_of(result, name); });
    if (score_of(task.results, name)) {
      add_chance_levels(sweep, name, plot);
      scores.push_back({plot, name});
    } else if (name.ends_with("_spread")) {
      has_spread = true;
    } else if (std::ranges::any_of(plot.curves, changes) && others.size() < kMostSweepPanels) {
      others.push_back({plot, name});
    }
  }
  return sweep.figure("", has_spread ? "Bars show the reported spread." : "",
                      scores.empty() ? others : scores);
}

Figure sweep_time_figure(const TaskResults& task, const std::string& key) {
  const Sweep sweep(task, key);
  return sweep.figure(
      ": time", "Wall time. Work that tasks share counts for the first that needs it.",
      {{sweep.plot([](const Value& result) { return result.at("seconds").real(); }), "seconds"}});
}

}  // namespace gromlet::report
