#pragma once

#include "host/plan/data_plan.hpp"
#include "host/plan/method_plan.hpp"
#include "host/run/representation_cache.hpp"

namespace gromlet::host {

/// One task on one setup.
struct JobPlan {
  Built task;
  std::size_t position = 0;  ///< In the pipeline's `tasks`.
  Value sweep;               ///< The swept values, by dotted path.
  std::string folder;        ///< Within the run folder.
};

/// A method with one choice for each of its tuned values.
struct TunePoint {
  MethodPlan method;
  Value choices;  ///< By dotted path.
};

/// One method at one point of the sweeps. Its jobs share the features and the fitted model.
struct Setup {
  std::string name;
  long seed = 0;
  DataPlan data;
  MethodPlan method;  ///< At the first tune point.
  std::vector<JobPlan> jobs;
  std::vector<TunePoint> tune_points;
  Value untuned;  ///< The method as written, with its features, at this point of the sweeps.
  std::shared_ptr<RepresentationCaches> caches;  ///< The same for all setups.

  /// By any of its tune points or tasks.
  GraphParts parts_used() const;
};

/// A pipeline with no mistakes, its sweeps expanded and its components built.
struct Pipeline {
  Value written;  ///< As the user wrote it, after --set.
  Registry registry;
  std::vector<std::string> plugin_folders;
  Built executor;
  std::vector<Setup> setups;
};

/// Reads a pipeline file, and applies each `--set PATH=VALUE`.
Value read_pipeline(const std::string& path, const std::vector<std::string>& settings);

/// Throws InputError with every mistake. It reads no graphs and computes nothing.
Pipeline plan_pipeline(const Value& written, Registry registry = Registry());

}  // namespace gromlet::host
