#pragma once

#include <gromlet/value.hpp>
#include <optional>

namespace gromlet {

/// Says that one of a task's metrics rates the method. The report then ranks and draws it.
struct DeclaredScore {
  enum class Better { kHigher, kLower };

  std::string metric;
  Better better = Better::kHigher;
  std::optional<double> chance = {};        ///< What guessing would score.
  std::optional<double> spread = {};        ///< Shown after ±, and as error bars.
  std::vector<std::string> baselines = {};  ///< Metrics to show beside it.
  bool is_fraction = true;                  ///< Whether it gets a bar from 0 to 1.
};

/// As results.json holds them: a map by metric.
Value stored_scores(const std::vector<DeclaredScore>& scores);
/// Those of one entry of results.json, whichever release wrote it.
std::vector<DeclaredScore> scores_in_result(const Value& result);
/// What the names of the metrics implied in 0.1, whose tasks and results declare no scores.
std::vector<DeclaredScore> scores_implied_by_names(const Value& metrics);

}  // namespace gromlet
