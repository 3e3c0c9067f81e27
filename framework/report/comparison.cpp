#include "report/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "report/markup.hpp"

namespace gromlet::report {
namespace {

using Kind = Column::Kind;

std::string metric_text(const Value& result, const std::string& name, bool is_fraction) {
  const Value* value = result.at("metrics").find(name);
  if (value == nullptr || !value->is_scalar()) {
    return "-";
  }
  if (!value->is_number() || (!is_fraction && value->kind() == Value::Kind::kInteger)) {
    return value->text();
  }
  const auto spell = [&](double number) {
    return is_fraction ? fmt::format("{:.3f}", number) : rounded(number, 5);
  };
  const auto spread = spread_of(result, name);
  return spell(value->real()) + (spread ? " ± " + spell(*spread) : "");
}

/// Scores compare only where the data and the seed, which deals the folds, are the same.
std::string contest_of(const Value& result) {
  Value shared = result.at("sweep");
  std::erase_if(shared.members(), [](const Value::Member& swept) {
    return swept.key != "seed" && swept.key != "data" && !swept.key.starts_with("data.");
  });
  return setting_text(shared);
}

void mark_best(const TaskResults& task, const DeclaredScore& score, std::vector<Cell>& cells) {
  const double sign = score.better == DeclaredScore::Better::kLower ? -1 : 1;
  std::map<std::string, std::vector<std::pair<double, Cell*>>> contests;
  for (std::size_t row = 0; row < cells.size(); ++row) {
    const auto value = metric_of(*task.results[row], score.metric);
    contests[contest_of(*task.results[row])].emplace_back(value ? sign * *value : -HUGE_VAL,
                                                          &cells[row]);
  }
  for (const auto& [name, rivals] : contests) {
    const auto [worst, best] = std::ranges::minmax(rivals);
    for (const auto& [merit, cell] : rivals) {
      cell->best = merit == best.first && merit != worst.first;
    }
  }
}

Column metric_column(const TaskResults& task, const std::string& name, Kind kind) {
  Column column{name, kind};
  const auto score = score_of(task.results, name);
  const bool is_fraction = score ? score->is_fraction : kind == Kind::kBaseline;
  for (const Value* result : task.results) {
    Cell& cell = column.cells.emplace_back(Cell{metric_text(*result, name, is_fraction)});
    if (score && is_fraction) {
      cell.score = metric_of(*result, name);
      cell.chance = chance_of(*result, name);
    }
  }
  if (score) {
    mark_best(task, *score, column.cells);
  }
  return column;
}

std::vector<Column> label_columns(const TaskResults& task) {
  std::vector<Column> columns = {{"method", Kind::kLabel}, {"setting", Kind::kLabel}};
  const std::vector<Value> settings = settings_of(task);
  for (std::size_t row = 0; row < settings.size(); ++row) {
    columns[0].cells.push_back({task.results[row]->at("method").text()});
    columns[1].cells.push_back({setting_text(settings[row])});
  }
  if (std::ranges::all_of(columns[1].cells, &std::string::empty, &Cell::text)) {
    columns.pop_back();
  }
  return columns;
}

}  // namespace

std::vector<Value> settings_of(const TaskResults& task) {
  std::vector<Value> settings;
  std::map<std::pair<std::string, std::string>, std::vector<std::size_t>> lookalikes;
  for (const Value* result : task.results) {
    settings.push_back(swept_values(*result));
    lookalikes[{result->at("method").text(), setting_text(settings.back())}].push_back(
        settings.size() - 1);
  }
  for (const auto& [label, rows] : lookalikes) {
    for (const std::size_t row : rows) {
      for (const Value::Member& own : task.results[row]->at("task_parameters").members()) {
        if (std::ranges::any_of(rows, [&](std::size_t other) {
              const Value* theirs = task.results[other]->at("task_parameters").find(own.key);
              return other != row &&
                     (theirs == nullptr || value_text(*theirs) != value_text(own.value));
            })) {
          settings[row].set(own.key, own.value);
        }
      }
    }
  }
  return settings;
}

std::vector<Column> compare(const TaskResults& task) {
  std::vector<Column> columns = label_columns(task);
  const std::vector<std::string> names = metric_names(task.results);
  std::vector<std::string> left = names;
  for (const std::string& name : names) {
    std::erase(left, name + "_spread");
  }
  const auto add = [&](const std::string& name, Kind kind) {
    if (std::erase(left, name) > 0) {
      columns.push_back(metric_column(task, name, kind));
    }
  };
  for (const std::string& name : names) {
    if (const auto score = score_of(task.results, name)) {
      add(name, Kind::kScore);
      for (const std::string& baseline : score->baselines) {
        add(baseline, Kind::kBaseline);
      }
    }
  }
  for (const std::string& name : names) {
    add(name, Kind::kOther);
  }
  Column& seconds = columns.emplace_back(Column{"seconds"});
  for (const Value* result : task.results) {
    seconds.cells.push_back({fmt::format("{:.2f}", result->at("seconds").real())});
  }
  return columns;
}

}  // namespace gromlet::report
