#pragma once

// What the host asks of the report. Neither includes the other; a front joins them.

#include <gromlet/context.hpp>
#include <gromlet/figures.hpp>
#include <gromlet/outputs.hpp>

namespace gromlet {

/// A job whose task has returned.
struct FinishedJob {
  const Value& result;                                  ///< As in results.json.
  std::string folder;                                   ///< Where its files are.
  const std::vector<std::function<Figure()>>& figures;  ///< Those that the task added.
  const GraphStream& graphs;
  bool gives_distances = false;
  bool starts_from_model = false;
};

/// What the page tells of a run.
struct RunRecord {
  std::string folder;  ///< Where the figures' files are.
  Value pipeline;      ///< As in pipeline.yaml.
  Value results;       ///< As in results.json.
  Value figures = {};  ///< Of the whole run, as in results.json.
  Index graphs = 0;    ///< 0 if the jobs had different data.
  std::vector<std::string> warnings = {};
  std::string failure = {};  ///< Why the run ended early.
};

/// Figures are listed as in results.json: [{file, title, caption}].
class Reporter {
 public:
  virtual ~Reporter() = default;
  /// A figure that fails costs a warning, never the result.
  virtual Value write_job_figures(const FinishedJob& job, Outputs& folder,
                                  Context& context) const = 0;
  /// The figures that span jobs, such as the curves of a sweep.
  virtual Value write_run_figures(const Value& results, Outputs& root) const = 0;
  virtual std::string page(const RunRecord& run) const = 0;
};

}  // namespace gromlet
