#pragma once

#include "world.hpp"

namespace gromlet::mpi {

/// The leader hands out blocks as threads become free, on its own rank and on the others.
void run_on_demand(const Blocks& blocks, const Executor::LocalRunner& run_locally,
                   const World& world);

}  // namespace gromlet::mpi
