#pragma once

#include <gromlet/interfaces/model.hpp>

#include "host/data/feature_chain.hpp"
#include "host/plan/method_plan.hpp"

namespace gromlet::host {

/// A model file, ready to apply.
struct SavedMethod {
  /// Throws InputError that names the file.
  static SavedMethod open(ModelFile contents, const std::string& name, const Registry& registry);

  MethodPlan plan;
  Built task;  ///< Empty unless it is a predictor.
  FeatureChain features;
  std::unique_ptr<Model> model;
};

}  // namespace gromlet::host
