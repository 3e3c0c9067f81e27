// Every rank runs the whole pipeline, and they meet at each list of blocks. Results go to rank 0,
// and from there to all, so that every rank sums them in the same order as one process would.

#include <algorithm>
#include <atomic>
#include <future>
#include <gromlet/plugin.hpp>
#include <thread>

#include "dispatcher.hpp"

namespace gromlet::mpi {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using LocalRunner = Executor::LocalRunner;
using Exchange = std::function<std::optional<Range>(Message results, Index wanted)>;

/// Block b runs on rank b modulo the ranks. The leader gets all results, and the others none.
Message run_in_place(const Blocks& blocks, const LocalRunner& run_locally, const World& world) {
  const Index rank = world.place().process;
  const Index ranks = world.place().processes;
  std::vector<Message> parts(ranks);
  run_locally({"", (blocks.count - rank + ranks - 1) / ranks,
               [&](Index own) { return blocks.compute(own * ranks + rank); },
               [&](Index own, std::span<const double> result) {
                 append_result(own * ranks + rank, result, parts[rank]);
               }});
  if (!world.leads()) {
    world.send(0, parts[rank]);
    // Without a broadcast to wait for, a rank could get several runs ahead.
    return blocks.only_for_files ? world.receive(0) : Message();
  }
  for (Index arrived = 1; arrived < ranks; std::this_thread::yield()) {
    if (const auto sender = world.sender()) {
      parts[*sender] = world.receive(*sender);
      ++arrived;
    }
  }
  for (int other = 1; blocks.only_for_files && other < ranks; ++other) {
    world.send(other, {});
  }
  std::vector<std::span<const double>> by_block(blocks.count);
  for (const Message& part : parts) {
    for_each_result(part, [&](Index block, auto result) { by_block[block] = result; });
  }
  Message results;
  for (Index block = 0; block < blocks.count; ++block) {
    append_result(block, by_block[block], results);
  }
  return results;
}

/// Each thread asks for blocks until there are none: as many at a time as make asking cheap.
void work(const Blocks& blocks, const LocalRunner& run_locally, const Exchange& exchange,
          std::atomic<bool>& stopped) {
  constexpr Clock::duration kTimePerRange = 25ms;
  const auto worker = [&](Index /*thread*/) {
    Message results;
    Index wanted = 1;
    while (const auto range = stopped ? std::nullopt : exchange(std::move(results), wanted)) {
      results = {};
      const Clock::time_point started = Clock::now();
      for (Index block = range->first; block < range->first + range->count; ++block) {
        append_result(block, blocks.compute(block), results);
        if (block == range->first) {
          results.reserve(results.size() * range->count + 1);
        }
      }
      if (range->count == 0) {
        std::this_thread::sleep_for(1ms);
      } else {
        wanted = std::clamp<Index>(kTimePerRange * range->count / (Clock::now() - started + 1ns), 1,
                                   4 * range->count);
      }
    }
  };
  const auto stop_all_on_failure = [&](Index thread) {
    try {
      worker(thread);
    } catch (...) {
      stopped = true;
      throw;
    }
    return Message();
  };
  run_locally({"", run_locally.threads, stop_all_on_failure, [](Index, auto) {}});
}

/// A request is the results so far and then how many blocks are wanted. An empty one says that the
/// rank has finished, and an empty reply that no blocks are left.
void serve(Dispatcher& dispatcher, const World& world, const std::atomic<bool>& stopped) {
  constexpr Clock::duration kShortestPause = 50us;
  constexpr Clock::duration kLongestPause = 1ms;
  Clock::duration pause = kShortestPause;
  for (int finished = 1; finished < world.place().processes && !stopped;) {
    const auto sender = world.sender();
    if (!sender) {
      // MPI would spin, and take this rank's core from its own blocks.
      std::this_thread::sleep_for(pause);
      pause = std::min(4 * pause, kLongestPause);
      continue;
    }
    pause = kShortestPause;
    if (Message request = world.receive(*sender); request.empty()) {
      ++finished;
    } else {
      // The reply goes first, so that the rank works while its results are collected.
      const auto range = dispatcher.take(static_cast<Index>(request.back()));
      world.send(*sender, range ? Message{1.0 * range->first, 1.0 * range->count} : Message());
      request.pop_back();
      dispatcher.deliver(std::move(request));
    }
  }
}

/// Collects the results, and returns those that the other ranks need.
Message lead(const Blocks& blocks, const LocalRunner& run_locally, const World& world) {
  Dispatcher dispatcher(blocks, Index{world.place().processes} * run_locally.threads);
  std::atomic<bool> stopped = false;
  std::future<void> service = std::async(std::launch::async, [&] {
    try {
      serve(dispatcher, world, stopped);
    } catch (...) {
      stopped = true;
      throw;
    }
  });
  const auto exchange = [&](Message results, Index wanted) {
    dispatcher.deliver(std::move(results));
    return dispatcher.take(wanted);
  };
  try {
    work(blocks, run_locally, exchange, stopped);
  } catch (...) {
    stopped = true;
    throw;
  }
  service.get();
  return std::move(dispatcher.collected());
}

void follow(const Blocks& blocks, const LocalRunner& run_locally, const World& world) {
  std::mutex mutex;
  const auto ask_leader = [&](Message request, Index wanted) -> std::optional<Range> {
    request.push_back(static_cast<double>(wanted));
    const std::lock_guard lock(mutex);
    world.send(0, request);
    const Message reply = world.receive(0);
    if (reply.empty()) {
      return std::nullopt;
    }
    return Range{static_cast<Index>(reply[0]), static_cast<Index>(reply[1])};
  };
  std::atomic<bool> stopped = false;
  work(blocks, run_locally, ask_leader, stopped);
  world.send(0, {});
}

class Mpi final : public Executor {
 public:
  Place join() const override { return World::get().place(); }
  void fail(const std::exception& error) const override { World::get().fail(error); }

  void run(const Blocks& blocks, const LocalRunner& run_locally) const override {
    World& world = World::get();
    if (world.place().processes == 1) {
      run_locally(blocks);
      return;
    }
    world.next_run();
    const bool stays = blocks.resident || blocks.count <= world.place().processes;
    Message results;
    if (stays) {
      results = run_in_place(blocks, run_locally, world);
    } else if (world.leads()) {
      results = lead(blocks, run_locally, world);
    } else {
      follow(blocks, run_locally, world);
    }
    if (!blocks.only_for_files) {
      world.broadcast(results);
    }
    if (stays || !world.leads()) {
      for_each_result(results, blocks.collect);
    }
  }
};

GROMLET_COMPONENT(Mpi, "mpi",
                  "Shares blocks among the ranks of mpirun, on any number of machines.");

}  // namespace
}  // namespace gromlet::mpi
