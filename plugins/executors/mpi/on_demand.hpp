#pragma once

// The leader hands out blocks as threads become free, on its own rank and on the others.
//
// A follower's request says how many blocks it wants, or is empty once the rank has finished. The
// reply is the first block and the count, or is empty if none are left. Results travel apart from
// both, while the next blocks are computed.

#include <atomic>

#include "world.hpp"

namespace gromlet::mpi {

/// Collects the results, and returns those that the other ranks need.
Message lead(const Blocks& blocks, const Executor::LocalRunner& run_locally, const World& world);
void follow(const Blocks& blocks, const Executor::LocalRunner& run_locally, const World& world);

/// Loops that run side by side, and all stop when one fails.
class Crew {
 public:
  bool stopped() const { return stopped_; }

  void run(const std::function<void()>& loop) {
    try {
      loop();
    } catch (...) {
      stopped_ = true;
      throw;
    }
  }

  void run_on_each_thread(const Executor::LocalRunner& run_locally,
                          const std::function<void()>& loop) {
    const auto as_block = [&](Index /*thread*/) {
      run(loop);
      return std::vector<double>();
    };
    run([&] { run_locally({"", run_locally.threads, as_block, [](Index, auto) {}}); });
  }

 private:
  std::atomic<bool> stopped_ = false;
};

}  // namespace gromlet::mpi
