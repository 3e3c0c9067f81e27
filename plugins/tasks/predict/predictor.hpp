#pragma once

#include "cross_validation.hpp"

namespace gromlet::predict {

/// All that a predictor's file holds beside the method's settings and features. `verdict` has the
/// view that `machine` was fitted on, and `graphs` are the job's.
Archive save_predictor(const Verdict& verdict, const Machine& machine, const Targets& targets,
                       std::span<const Graph> graphs);
/// Its representation_of() has the numbers of predictions.csv, with classes and graphs as positions
/// in the lists "classes" and "training_ids" of its metrics().
std::unique_ptr<Model> open_predictor(const Component& method, const Archive& saved);

}  // namespace gromlet::predict
