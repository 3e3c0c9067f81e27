#pragma once

// The flags behind throw_if_interrupted(). The host sets them.

#include <atomic>
#include <memory>

namespace gromlet {

/// Stops all work in the process. Safe to set in a signal handler.
extern std::atomic<bool> interrupt_requested;

/// From now on, this thread's work also stops when `flag` is set.
void obey_interrupt_flag(const std::shared_ptr<std::atomic<bool>>& flag);

}  // namespace gromlet
