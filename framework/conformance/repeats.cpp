#include "repeats.hpp"

#include <chrono>
#include <future>
#include <latch>

namespace gromlet::conformance {
namespace {

constexpr int kRacingThreads = 4;
/// Long enough for threads to interleave even on one core.
constexpr std::chrono::milliseconds kRaceTime(40);

/// Computes the last block first, as an executor may.
class Backwards final : public Executor {
 public:
  void run(const Blocks& blocks, const LocalRunner& /*run_locally*/) const override {
    std::vector<std::vector<double>> results(blocks.count);
    for (Index block = blocks.count - 1; block >= 0; --block) {
      results[block] = blocks.compute(block);
    }
    for (Index block = 0; block < blocks.count; ++block) {
      blocks.collect(block, results[block]);
    }
  }
};

class Repeater {
 public:
  Repeater(const Subject& subject, const std::vector<Call>& calls)
      : subject_(subject), calls_(calls) {}

  bool check_repeats() {
    const bool repeats = subject_.checks.run("repeatability", [&] {
      each(calls_, [&](const Call& call) { first_.push_back(call.make(subject_.context)); })();
      for (std::size_t call = calls_.size(); call-- > 0;) {
        again(call, subject_.context, "as on the first call");
      }
    });
    subject_.checks.run_if(repeats, kUnrepeatable, "thread safety", [&] { race(); });
    return repeats;
  }

  void check_schedules(bool repeats) const {
    subject_.checks.run_if(repeats, kUnrepeatable, "any schedule", [&] {
      Silent backwards(1, std::make_shared<Backwards>());
      Silent threaded(kRacingThreads);
      for (std::size_t call = 0; call < calls_.size(); ++call) {
        again(call, backwards.context, "as when blocks are computed in order");
        again(call, threaded.context, "as with a context of one thread");
      }
    });
  }

 private:
  static constexpr const char* kUnrepeatable = "it needs repeatability";

  void again(std::size_t call, Context& context, const char* as) const {
    on(calls_[call].name, [&] { expect_same(calls_[call].make(context), first_[call], as); });
  }

  void race() const {
    std::latch start(kRacingThreads);
    const auto work = [&](std::size_t thread) {
      start.arrive_and_wait();
      Silent silent;
      const auto end = std::chrono::steady_clock::now() + kRaceTime;
      // Between them, the threads make every call at least once.
      const std::size_t share = (calls_.size() + kRacingThreads - 1) / kRacingThreads;
      for (std::size_t made = 0; made < share || std::chrono::steady_clock::now() < end; ++made) {
        again((thread * share + made) % calls_.size(), silent.context,
              "as when no other thread calls it");
      }
    };
    std::vector<std::future<void>> threads(kRacingThreads);
    for (std::size_t thread = 0; thread < threads.size(); ++thread) {
      threads[thread] = std::async(std::launch::async, work, thread);
    }
    for (auto& thread : threads) {
      thread.get();
    }
  }

  const Subject& subject_;
  const std::vector<Call>& calls_;
  std::vector<Archive> first_;
};

}  // namespace

void check_repeats(const Subject& subject, const std::vector<Call>& calls) {
  Repeater(subject, calls).check_repeats();
}

void check_repeats_and_schedules(const Subject& subject, const std::vector<Call>& calls) {
  Repeater repeater(subject, calls);
  repeater.check_schedules(repeater.check_repeats());
}

}  // namespace gromlet::conformance
