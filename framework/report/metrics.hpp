#pragma once

// What the names of metrics mean to the report. Any task may use them.

#include <gromlet/value.hpp>
#include <optional>

namespace gromlet::report {

/// Empty unless the result has this metric, and it is a finite number.
std::optional<double> metric_of(const Value& result, const std::string& name);
/// The single-valued metrics of any of the results, in order of first appearance.
std::vector<std::string> metric_names(const std::vector<const Value*>& results);

/// Whether it is a fraction that rates a method, higher being better: a usual one, or any NAME that
/// comes with NAME_chance.
bool is_score(const std::string& name, const std::vector<std::string>& all_names);
/// The metrics that a score is to be held against, if a result has them.
std::vector<std::string> baselines_of(const std::string& score);
/// What guessing would score.
std::optional<double> chance_of(const Value& result, const std::string& score);
std::optional<double> spread_of(const Value& result, const std::string& name);

/// The results of one task.
struct TaskResults {
  std::string task;
  std::vector<const Value*> results;
};
/// Tasks with scores come first.
std::vector<TaskResults> by_task(const Value& results);

/// The result's swept values, by their paths without "methods.NAME." or "tasks.N.".
Value swept_values(const Value& result);
/// "atoms=4, q=1"
std::string setting_text(const Value& values);
/// A component reads "fgw {alpha: 1}".
std::string value_text(const Value& value);

}  // namespace gromlet::report
