#include "host/exec/thread_pool.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <vector>

#ifdef GROMLET_SANITIZE_THREADS
#include <sanitizer/tsan_interface.h>
#endif

namespace gromlet::host {
namespace {

/// ThreadSanitizer cannot see how a packaged oneTBB orders its threads. So this file is built
/// without it, and tells it of each order that oneTBB guarantees: what came before a release() is
/// visible after an acquire().
struct Handover {
#ifdef GROMLET_SANITIZE_THREADS
  void release() { __tsan_release(this); }
  void acquire() { __tsan_acquire(this); }
#else
  void release() {}
  void acquire() {}
#endif
};

}  // namespace

struct ThreadPool::Arena {
  explicit Arena(int threads) : arena(threads) {}

  /// Isolated, so that a thread that waits for nested work does not start on outer work.
  template <class Run>
  void execute(const Run& run) {
    Handover start;
    Handover end;
    const auto as_task = [&](const auto& task) {
      start.acquire();
      task();
      end.release();
    };
    start.release();
    arena.execute([&] { tbb::this_task_arena::isolate([&] { run(as_task); }); });
    end.acquire();
  }

  tbb::task_arena arena;
};

int ThreadPool::cores() { return tbb::info::default_concurrency(); }

ThreadPool::ThreadPool(int threads) : arena_(std::make_unique<Arena>(threads)) {}
ThreadPool::~ThreadPool() = default;

int ThreadPool::threads() const { return arena_->arena.max_concurrency(); }

void ThreadPool::for_each(Index count, const Work& work) {
  arena_->execute([&](const auto& as_task) {
    tbb::parallel_for(Index{0}, count, [&](Index item) { as_task([&] { work(item); }); });
  });
}

void ThreadPool::pipeline(Index in_flight, const std::function<bool(Index item)>& is_wanted,
                          const Work& compute, const Work& collect) {
  std::vector<Handover> places(in_flight);
  Handover collecting;
  Index next = 0;
  arena_->execute([&](const auto& as_task) {
    const auto hand_out = [&](tbb::flow_control& flow) {
      as_task([&] {
        if (!is_wanted(next)) {
          flow.stop();
        }
      });
      return next++;
    };
    const auto in_place = [&](Index item, const auto& task) {
      as_task([&] {
        places[item % in_flight].acquire();
        task();
        places[item % in_flight].release();
      });
    };
    const auto computing_stage = [&](Index item) {
      in_place(item, [&] { compute(item); });
      return item;
    };
    const auto collecting_stage = [&](Index item) {
      in_place(item, [&] {
        collecting.acquire();
        collect(item);
        collecting.release();
      });
    };
    tbb::parallel_pipeline(
        in_flight,
        tbb::make_filter<void, Index>(tbb::filter_mode::serial_in_order, hand_out) &
            tbb::make_filter<Index, Index>(tbb::filter_mode::parallel, computing_stage) &
            tbb::make_filter<Index, void>(tbb::filter_mode::serial_in_order, collecting_stage));
  });
}

}  // namespace gromlet::host
