#include <future>
#include <list>
#include <thread>

#include "dispatcher.hpp"
#include "on_demand.hpp"

namespace gromlet::mpi {
namespace {

constexpr std::chrono::milliseconds kPause(1);

/// Answers the followers and takes in their results. Safe from any thread.
class Desk {
 public:
  Desk(Dispatcher& dispatcher, const World& world) : dispatcher_(dispatcher), world_(world) {}

  /// Does what can be done without waiting.
  void attend() {
    std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock) {
      return;
    }
    world_.throw_any_failure();
    answer_requests();
    std::vector<Message> arrived = take_arrivals();
    lock.unlock();
    for (Message& results : arrived) {
      dispatcher_.deliver_all(std::move(results));
    }
  }

  bool followers_have_finished() const { return finished_ == world_.place().processes - 1; }

 private:
  void answer_requests() {
    while (auto incoming = world_.take_incoming(Topic::kRequest)) {
      if (const Message request = incoming->wait(); request.empty()) {
        ++finished_;
      } else {
        const auto range = dispatcher_.take(static_cast<Index>(request[0]));
        Message reply = range ? Message{1.0 * range->first, 1.0 * range->count} : Message();
        world_.send(incoming->rank(), Topic::kReply, std::move(reply)).wait();
      }
    }
  }

  std::vector<Message> take_arrivals() {
    while (auto incoming = world_.take_incoming(Topic::kResults)) {
      arriving_.push_back(std::move(*incoming));
    }
    std::vector<Message> arrived;
    arriving_.remove_if([&](Transfer& transfer) {
      const bool is_here = transfer.is_done();
      if (is_here) {
        arrived.push_back(transfer.wait());
      }
      return is_here;
    });
    return arrived;
  }

  Dispatcher& dispatcher_;
  const World& world_;
  std::mutex mutex_;
  std::list<Transfer> arriving_;
  std::atomic<int> finished_ = 0;
};

void work_and_attend(const Blocks& blocks, Dispatcher& dispatcher, Desk& desk, const Crew& crew) {
  while (const auto range = crew.stopped() ? std::nullopt : dispatcher.take(1)) {
    if (range->count == 0) {
      std::this_thread::sleep_for(kPause);
    } else {
      dispatcher.deliver(range->first, blocks.compute(range->first));
    }
    desk.attend();
  }
}

}  // namespace

Message lead(const Blocks& blocks, const Executor::LocalRunner& run_locally, const World& world) {
  Dispatcher dispatcher(blocks, Index{world.place().processes} * run_locally.threads);
  Desk desk(dispatcher, world);
  Crew crew;
  // For long blocks. Between short ones the workers attend, since a thread that wakes on a busy
  // core may wait for milliseconds.
  std::promise<void> work_ends;
  std::future<void> stand_in = std::async(std::launch::async, [&, end = work_ends.get_future()] {
    crew.run([&] {
      while (end.wait_for(kPause) == std::future_status::timeout && !crew.stopped()) {
        desk.attend();
      }
    });
  });
  crew.run_on_each_thread(run_locally, [&] { work_and_attend(blocks, dispatcher, desk, crew); });
  work_ends.set_value();
  stand_in.get();
  while (!desk.followers_have_finished() || !dispatcher.has_collected_all()) {
    desk.attend();
    std::this_thread::yield();
  }
  return std::move(dispatcher.collected());
}

}  // namespace gromlet::mpi
