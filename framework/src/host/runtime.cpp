#include "host/runtime.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <exception>
#include <gromlet/error.hpp>
#include <limits>
#include <thread>

#include "host/loader.hpp"

namespace gromlet::host {
namespace {

std::atomic<bool> interrupt_requested = false;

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

int threads_for(const Place& place, int wanted) {
  const auto cores = static_cast<int>(std::thread::hardware_concurrency());
  return wanted > 0 || place.on_this_machine == 1 ? wanted
                                                  : std::max(1, cores / place.on_this_machine);
}

struct Runtime::Pool {
  explicit Pool(int threads) : arena(threads) {}

  /// Isolated, so that a thread that waits for nested work does not start on outer work.
  template <class Work>
  void execute(const Work& work) {
    arena.execute([&] { tbb::this_task_arena::isolate(work); });
  }

  tbb::task_arena arena;
};

Runtime::Runtime(Console& console, int threads, std::uint64_t seed, Team team)
    : console_(console), seed_(seed), team_(std::move(team)) {
  const int cores = must_stay_on_one_thread() ? 1 : tbb::info::default_concurrency();
  if (const int used = threads == 0 ? cores : std::min(threads, cores); used > 1) {
    pool_ = std::make_unique<Pool>(used);
  }
}

Runtime::~Runtime() = default;

const Team& Runtime::team() const {
  static const Team kAlone;
  return parallel_work_ == 0 ? team_ : kAlone;
}

void Runtime::check_interrupt() const {
  if (interrupt_requested.load(std::memory_order_relaxed) || console_.interrupted()) {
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
  Blocks counted = is_kept ? journal_->keeping(blocks) : blocks;
  std::unique_ptr<Progress> bar;
  if (!blocks.label.empty()) {
    bar = progress(blocks.label, blocks.count);
    counted.collect = [&](Index block, std::span<const double> result) {
      blocks.collect(block, result);
      bar->advance();
    };
  }
  sharing.run(counted, {[this](const Blocks& local) { run_locally(local); },
                        pool_ ? pool_->arena.max_concurrency() : 1});
}

void Runtime::run_locally(const Blocks& blocks) {
  if (!pool_ || blocks.count == 1) {
    for (Index block = 0; block < blocks.count; ++block) {
      check_interrupt();
      blocks.collect(block, blocks.compute(block));
    }
    return;
  }
  using Result = std::pair<Index, std::vector<double>>;
  FirstFailure failure;
  Index next = 0;
  const auto hand_out = [&](tbb::flow_control& flow) {
    if (next >= std::min(blocks.count, failure.item())) {
      flow.stop();
    }
    return next++;
  };
  const auto compute = [&](Index block) {
    Result result{block, {}};
    failure.attempt(block, [&] {
      check_interrupt();
      result.second = blocks.compute(block);
    });
    return result;
  };
  const auto collect = [&](const Result& result) {
    failure.attempt(result.first, [&] { blocks.collect(result.first, result.second); });
  };
  // Enough blocks in flight to ride out a slow one, few enough to bound their memory.
  const std::size_t in_flight = 8UL * pool_->arena.max_concurrency();
  pool_->execute([&] {
    tbb::parallel_pipeline(
        in_flight, tbb::make_filter<void, Index>(tbb::filter_mode::serial_in_order, hand_out) &
                       tbb::make_filter<Index, Result>(tbb::filter_mode::parallel, compute) &
                       tbb::make_filter<Result, void>(tbb::filter_mode::serial_in_order, collect));
  });
  failure.rethrow();
}

void Runtime::parallel_for(Index count, const std::function<void(Index)>& work) {
  const OpenWork open(open_work_);
  const OpenWork parallel(parallel_work_);
  FirstFailure failure;
  const auto attempt = [&](Index item) {
    failure.attempt(item, [&] {
      check_interrupt();
      work(item);
    });
  };
  if (pool_ && count > 1) {
    pool_->execute([&] { tbb::parallel_for(Index{0}, count, attempt); });
  } else {
    for (Index item = 0; item < count; ++item) {
      attempt(item);
    }
  }
  failure.rethrow();
}

}  // namespace gromlet::host
