#pragma once

// The metrics, scores and swept values in a run's results.

#include <gromlet/declared_score.hpp>
#include <gromlet/value.hpp>
#include <optional>

namespace gromlet::report {

/// Empty unless the result has this metric, and it is a finite number.
std::optional<double> metric_of(const Value& result, const std::string& name);
/// The single-valued metrics of any of the results, in order of first appearance.
std::vector<std::string> metric_names(const std::vector<const Value*>& results);

/// Empty unless the result declares that metric a score.
std::optional<DeclaredScore> score_of(const Value& result, const std::string& name);
/// The first declaration among the results.
std::optional<DeclaredScore> score_of(const std::vector<const Value*>& results,
                                      const std::string& name);
std::optional<double> chance_of(const Value& result, const std::string& name);
/// A score's declared spread; for any other metric, NAME_spread.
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
