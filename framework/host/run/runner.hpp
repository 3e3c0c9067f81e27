#pragma once

#include <gromlet/interfaces/model.hpp>

#include "host/exec/console.hpp"
#include "host/plan/pipeline.hpp"
#include "host/store/run_folder.hpp"

namespace gromlet::host {

struct RunOptions {
  std::string out;
  int threads = 0;  ///< 0 for every core.
  Earlier earlier = Earlier::kRefuse;
};

/// Runs every job into the run folder, and returns the list of results that results.json holds.
/// Of several processes, all but the leader return null.
Value run_pipeline(const Pipeline& pipeline, const RunOptions& options, const Reporter& reporter,
                   Console& console);

/// Applies a saved model to `data`, straight into options.out, and returns the metrics.
Value apply_model(const Registry& registry, const std::string& model_path, const Value& data,
                  const ApplyOptions& what, const RunOptions& options, Console& console);

}  // namespace gromlet::host
