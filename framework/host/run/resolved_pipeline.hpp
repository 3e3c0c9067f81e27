#pragma once

#include "host/data/dataset.hpp"
#include "host/plan/pipeline.hpp"

namespace gromlet::host {

/// The run folder's pipeline.yaml: every default filled in, and able to run again from anywhere.
/// `data` is that of the first setup.
Value resolved_pipeline(const Pipeline& pipeline, const Dataset& data);

}  // namespace gromlet::host
