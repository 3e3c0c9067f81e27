#include <algorithm>
#include <thread>
#include <utility>

#include "dispatcher.hpp"
#include "on_demand.hpp"

namespace gromlet::mpi {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Long enough to make asking cheap.
constexpr Clock::duration kTimePerRange = 10ms;
constexpr Clock::duration kLongRange = 100ms;

/// One thread of a follower.
class Worker {
 public:
  Worker(const Blocks& blocks, const World& world, Index workers)
      : blocks_(blocks), world_(world), workers_(workers) {}

  void work(const Crew& crew) {
    while (const auto range = crew.stopped() ? std::nullopt : next_range()) {
      if (range->count == 0) {
        sending_.advance();
        std::this_thread::sleep_for(1ms);
        continue;
      }
      if (should_ask_ahead(*range)) {
        ask();
      }
      compute(*range);
      send_results();
    }
    sending_.wait();
  }

 private:
  /// Not with long blocks or the last ones, for which another worker might be free sooner.
  bool should_ask_ahead(const Range& range) const {
    return is_quick_ && blocks_.count - (range.first + range.count) > 2 * workers_;
  }

  void ask() {
    reply_ = world_.expect(0, Topic::kReply, 2);
    world_.send(0, Topic::kRequest, {static_cast<double>(wanted_)}).wait();
  }

  std::optional<Range> next_range() {
    if (!reply_) {
      ask();
    }
    const Message reply = std::exchange(reply_, std::nullopt)->wait();
    if (reply.empty()) {
      return std::nullopt;
    }
    return Range{static_cast<Index>(reply[0]), static_cast<Index>(reply[1])};
  }

  void compute(const Range& range) {
    const Clock::time_point started = Clock::now();
    for (Index block = range.first; block < range.first + range.count; ++block) {
      append_result(block, blocks_.compute(block), results_);
      sending_.advance();
    }
    const Clock::duration elapsed = Clock::now() - started + 1ns;
    wanted_ = std::clamp<Index>(kTimePerRange * range.count / elapsed, 1, 4 * range.count);
    is_quick_ = elapsed < kLongRange;
  }

  void send_results() {
    Transfer older = std::exchange(sending_, world_.send(0, Topic::kResults, std::move(results_)));
    results_ = older.wait();  // Its memory serves again.
    results_.clear();
    if (!is_quick_) {
      sending_.wait();  // Or it might stand still for the whole of a long block.
    }
  }

  const Blocks& blocks_;
  const World& world_;
  Index workers_;
  Index wanted_ = 1;
  bool is_quick_ = false;
  Message results_;
  Transfer sending_;
  std::optional<Transfer> reply_;
};

}  // namespace

void follow(const Blocks& blocks, const Executor::LocalRunner& run_locally, const World& world) {
  const Index workers = Index{world.place().processes} * run_locally.threads;
  Crew crew;
  crew.run_on_each_thread(run_locally, [&] { Worker(blocks, world, workers).work(crew); });
  world.send(0, Topic::kRequest, {}).wait();
}

}  // namespace gromlet::mpi
