#include "host/exec/runtime.hpp"

#include <atomic>
#include <exception>
#include <gromlet/error.hpp>
#include <limits>
#include <thread>
#include <utility>

#include "core/interrupt.hpp"
#include "host/plugins/loader.hpp"

namespace gromlet::host {
namespace {

class Threads final : public Executor {
 public:
  void run(const Blocks& blocks, const LocalRunner& run_locally) const override {
    run_locally(blocks);
  }
};

/// Keeps the failure of the lowest item, so that the error does not depend on scheduling. It also
/// keeps exceptions from TBB, which would cancel nested loops silently and leave holes in results.
class FirstFailure {
 public:
  template <class Work>
  void attempt(Index item, const Work& work) {
    if (item >= item_) {
      return;
    }
    try {
      work();
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (item < item_) {
        item_ = item;
        error_ = std::current_exception();
      }
    }
  }

  Index item() const { return item_; }

  void rethrow() const {
    if (error_) {
      std::rethrow_exception(error_);
    }
  }

 private:
  std::atomic<Index> item_ = std::numeric_limits<Index>::max();
  std::mutex mutex_;
  std::exception_ptr error_;
};

/// Counts work as open while it lives. Only outermost work comes in an order that a resumed run
/// repeats, so only that is kept.
class OpenWork {
 public:
  explicit OpenWork(std::atomic<int>& count) : count_(count), outermost_(count++ == 0) {}
  OpenWork(const OpenWork&) = delete;
  OpenWork& operator=(const OpenWork&) = delete;
  ~OpenWork() { --count_; }

  bool outermost() const { return outermost_; }

 private:
  std::atomic<int>& count_;
  bool outermost_;
};

class OpenCheckpoint final : public Checkpoint {
 public:
  OpenCheckpoint(std::atomic<int>& open_work, Journal* journal, const Team& team)
      : work_(open_work),
        kept_(journal != nullptr && work_.outermost() ? journal->checkpoint(team) : nullptr) {}

  std::optional<Archive> restore() override { return kept_ ? kept_->restore() : std::nullopt; }
  void offer(const State& state) override {
    if (kept_) {
      kept_->offer(state);
    }
  }
  void finish(const State& state) override {
    if (kept_) {
      kept_->finish(state);
    }
  }
  void put_aside(std::span<const double> part) override { kept_->put_aside(part); }
  std::vector<double> aside(Index number) const override { return kept_->aside(number); }

 private:
  OpenWork work_;
  std::unique_ptr<Checkpoint> kept_;
};

}  // namespace

const ComponentEntry& threads_executor() {
  static const ComponentEntry kEntry = {Executor::kInterface, "threads",
                                        "Runs blocks on this machine's cores.",
                                        []() -> Component* { return new Threads(); }, nullptr};
  return kEntry;
}

void set_interrupted(bool interrupted) { interrupt_requested = interrupted; }

bool is_interrupted(const Console& console) {
  return interrupt_requested.load(std::memory_order_relaxed) ||
         console.interrupted()->load(std::memory_order_relaxed);
}

int threads_for(const Place& place, int wanted) {
  const auto cores = static_cast<int>(std::thread::hardware_concurrency());
  return wanted > 0 || place.on_this_machine == 1 ? wanted
                                                  : std::max(1, cores / place.on_this_machine);
}

Runtime::Runtime(Console& console, int threads, std::uint64_t seed, Team team)
    : console_(console), seed_(seed), team_(std::move(team)) {
  const int cores = must_stay_on_one_thread() ? 1 : ThreadPool::cores();
  if (const int used = threads == 0 ? cores : std::min(threads, cores); used > 1) {
    pool_.emplace(used);
  }
  obey_interrupt_flag(console_.interrupted());
}

Runtime::~Runtime() = default;

const Team& Runtime::team() const {
  static const Team kAlone;
  return parallel_work_ == 0 ? team_ : kAlone;
}

void Runtime::check_interrupt() const {
  if (is_interrupted(console_)) {
    throw Interrupted();
  }
}

std::unique_ptr<Checkpoint> Runtime::checkpoint() {
  return std::make_unique<OpenCheckpoint>(open_work_, journal_, team());
}

void Runtime::run(const Blocks& blocks) {
  const Team& sharing = team();
  const OpenWork work(open_work_);
  const OpenWork parallel(parallel_work_);
  const bool is_kept = journal_ != nullptr && work.outermost() && !blocks.resident;
  std::unique_ptr<Console::Bar> bar;
  std::vector<char> is_counted;
  Blocks counted = blocks;
  if (!blocks.label.empty()) {
    bar = console_.progress(blocks.label, blocks.count);
    is_counted.resize(blocks.count);
    counted.compute = [&](Index block) {
      std::vector<double> result;
      bar->take([&] { result = blocks.compute(block); });
      is_counted[block] = 1;
      return result;
    };
    counted.collect = [&](Index block, std::span<const double> result) {
      blocks.collect(block, result);
      if (is_counted[block] == 0) {
        bar->count_step(/*in_earlier_attempt=*/sharing.place().processes == 1);
      }
    };
  }
  sharing.run(is_kept ? journal_->keeping(counted) : counted,
              {[this](const Blocks& local) { run_locally(local); }, pool_ ? pool_->threads() : 1});
}

void Runtime::run_locally(const Blocks& blocks) {
  if (!pool_ || blocks.count == 1) {
    for (Index block = 0; block < blocks.count; ++block) {
      check_interrupt();
      blocks.collect(block, blocks.compute(block));
    }
    return;
  }
  // Enough blocks in flight to ride out a slow one, few enough to bound their memory.
  std::vector<std::vector<double>> results(8L * pool_->threads());
  const Index in_flight = std::ssize(results);
  const Console::Position position = Console::position();
  FirstFailure failure;
  const auto compute = [&](Index block) {
    failure.attempt(block, [&] {
      take_up_work();
      const Console::Inside inside(position);
      results[block % in_flight] = blocks.compute(block);
    });
  };
  const auto collect = [&](Index block) {
    failure.attempt(block, [&] {
      const Console::Inside inside(position);
      blocks.collect(block, std::exchange(results[block % in_flight], {}));
    });
  };
  pool_->pipeline(
      in_flight, [&](Index block) { return block < std::min(blocks.count, failure.item()); },
      compute, collect);
  failure.rethrow();
}

void Runtime::take_up_work() const {
  check_interrupt();
  obey_interrupt_flag(console_.interrupted());
}

void Runtime::parallel_for(Index count, const std::function<void(Index)>& work) {
  const OpenWork open(open_work_);
  const OpenWork parallel(parallel_work_);
  const Console::Position position = Console::position();
  FirstFailure failure;
  const auto attempt = [&](Index item) {
    failure.attempt(item, [&] {
      take_up_work();
      const Console::Inside inside(position);
      work(item);
    });
  };
  if (pool_ && count > 1) {
    pool_->for_each(count, attempt);
  } else {
    for (Index item = 0; item < count; ++item) {
      attempt(item);
    }
  }
  failure.rethrow();
}

}  // namespace gromlet::host
