// A request is a follower's results so far, and then how many blocks it wants. An empty request
// says that the rank has finished, and an empty reply that no blocks are left.

#include "on_demand.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "dispatcher.hpp"

namespace gromlet::mpi {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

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
      return Message();
    };
    run([&] { run_locally({"", run_locally.threads, as_block, [](Index, auto) {}}); });
  }

 private:
  std::atomic<bool> stopped_ = false;
};

void serve(Dispatcher& dispatcher, const World& world, const Crew& crew) {
  for (int finished = 1; finished < world.place().processes;) {
    std::optional<int> sender;
    sleep_until([&] { return crew.stopped() || (sender = world.sender()); });
    if (!sender) {
      return;
    }
    if (Message request = world.receive(*sender); request.empty()) {
      ++finished;
    } else {
      // The reply goes first, so that the rank works while its results are collected.
      const auto wanted = static_cast<Index>(request.back());
      const auto range = wanted > 0 ? dispatcher.take(wanted) : std::nullopt;
      world.send(*sender, range ? Message{1.0 * range->first, 1.0 * range->count} : Message());
      request.pop_back();
      dispatcher.deliver_all(std::move(request));
    }
  }
}

/// Collects the results, and returns those that the other ranks need.
Message lead(const Blocks& blocks, const Executor::LocalRunner& run_locally, const World& world) {
  Dispatcher dispatcher(blocks, Index{world.place().processes} * run_locally.threads);
  Crew crew;
  std::future<void> service =
      std::async(std::launch::async, [&] { crew.run([&] { serve(dispatcher, world, crew); }); });
  crew.run_on_each_thread(run_locally, [&] {
    while (const auto range = crew.stopped() ? std::nullopt : dispatcher.take(1)) {
      if (range->count == 0) {
        std::this_thread::sleep_for(1ms);
      } else {
        dispatcher.deliver(range->first, blocks.compute(range->first));
      }
    }
  });
  service.get();
  return std::move(dispatcher.collected());
}

/// One thread of a follower.
class Worker {
 public:
  Worker(const Blocks& blocks, const World& world, std::mutex& line)
      : blocks_(blocks), world_(world), line_(line) {}

  void work(const Crew& crew) {
    std::optional<Range> range = exchange(results_, 1);
    while (range && !crew.stopped()) {
      // Short blocks are asked for ahead, while the last results travel. A long one is not: another
      // rank might be free for it sooner.
      if (asks_ahead_) {
        std::swap(results_, travelling_);
        auto next = std::async(std::launch::async,
                               [this, wanted = wanted_] { return exchange(travelling_, wanted); });
        compute(*range);
        range = next.get();
      } else {
        compute(*range);
        range = exchange(results_, wanted_);
      }
    }
    if (!results_.empty()) {
      exchange(results_, 0);
    }
  }

 private:
  /// It goes on to want as many blocks at a time as make asking cheap.
  void compute(const Range& range) {
    constexpr Clock::duration kTimePerRange = 25ms;
    if (range.count == 0) {
      std::this_thread::sleep_for(1ms);
      return;
    }
    const Clock::time_point started = Clock::now();
    for (Index block = range.first; block < range.first + range.count; ++block) {
      append_result(block, blocks_.compute(block), results_);
    }
    const Clock::duration elapsed = Clock::now() - started + 1ns;
    wanted_ = std::clamp<Index>(kTimePerRange * range.count / elapsed, 1, 4 * range.count);
    asks_ahead_ = elapsed < 4 * kTimePerRange;
  }

  /// Leaves `results` empty, with its memory for the next ones.
  std::optional<Range> exchange(Message& results, Index wanted) const {
    results.push_back(static_cast<double>(wanted));
    const std::lock_guard lock(line_);
    world_.send(0, results);
    results.clear();
    const Message reply = world_.receive(0);
    if (reply.empty()) {
      return std::nullopt;
    }
    return Range{static_cast<Index>(reply[0]), static_cast<Index>(reply[1])};
  }

  const Blocks& blocks_;
  const World& world_;
  std::mutex& line_;  // To the leader.
  Index wanted_ = 1;
  bool asks_ahead_ = false;
  Message results_;
  Message travelling_;
};

void follow(const Blocks& blocks, const Executor::LocalRunner& run_locally, const World& world) {
  std::mutex line;
  Crew crew;
  crew.run_on_each_thread(run_locally, [&] { Worker(blocks, world, line).work(crew); });
  world.send(0, {});
}

}  // namespace

void run_on_demand(const Blocks& blocks, const Executor::LocalRunner& run_locally,
                   const World& world) {
  Message results;
  if (world.leads()) {
    results = lead(blocks, run_locally, world);
  } else {
    follow(blocks, run_locally, world);
  }
  if (!blocks.only_for_files) {
    world.broadcast(results);
  }
  if (!world.leads()) {
    for_each_result(results, blocks.collect);
  }
}

}  // namespace gromlet::mpi
