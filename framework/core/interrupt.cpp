#include "core/interrupt.hpp"

#include <gromlet/context.hpp>
#include <gromlet/error.hpp>

namespace gromlet {
namespace {

thread_local std::shared_ptr<std::atomic<bool>> flag_of_thread;

}  // namespace

std::atomic<bool> interrupt_requested = false;

void obey_interrupt_flag(const std::shared_ptr<std::atomic<bool>>& flag) {
  if (flag_of_thread != flag) {
    flag_of_thread = flag;
  }
}

void throw_if_interrupted() {
  if (interrupt_requested || (flag_of_thread && *flag_of_thread)) {
    throw Interrupted();
  }
}

}  // namespace gromlet
