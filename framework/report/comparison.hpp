#pragma once

// The comparison table, before it becomes HTML or terminal text.

#include "report/metrics.hpp"

namespace gromlet::report {

struct Cell {
  std::string text;
  std::optional<double> score = {};
  std::optional<double> chance = {};
  bool best = false;  ///< The best of a score's values on the same data, where they differ.
};

struct Column {
  enum class Kind { kLabel, kScore, kBaseline, kOther };

  std::string title;
  Kind kind = Kind::kOther;
  std::vector<Cell> cells = {};  ///< One for each result.
};

/// The labels, then each score with its baselines, then the other metrics and the seconds.
std::vector<Column> compare(const TaskResults& task);

/// What tells each of a task's results from the others of its method: the swept values, and the
/// parameters in which two listings of the task differ.
std::vector<Value> settings_of(const TaskResults& task);

/// A table for each task. Columns that do not fit into `width` go on below.
std::string terminal_tables(const Value& results, long width);

}  // namespace gromlet::report
