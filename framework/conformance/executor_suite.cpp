#include <atomic>
#include <cmath>
#include <numeric>

#include "subject.hpp"

namespace gromlet::conformance {
namespace {

struct Workload {
  std::string name;
  Index count = 0;
  int threads = 1;
  bool resident = false;
  bool only_for_files = false;
};

std::vector<Workload> workloads() {
  std::vector<Workload> all;
  for (const Index count : {0, 1, 2, 7, 100}) {
    for (const int threads : {1, 4}) {
      const std::string name = fmt::format("{} blocks on up to {} threads", count, threads);
      all.push_back({name, count, threads});
      all.push_back({name + ", resident", count, threads, true});
      all.push_back({name + ", only for files", count, threads, false, true});
    }
  }
  return all;
}

/// Of many lengths, with values that text or a narrower type would change.
std::vector<double> result_of_block(Index block) {
  std::vector<double> result = {block + 0.1, -0.0, 5e-324, INFINITY};
  result.resize(block == 6 ? 20'000 : block % 5, 1 / 3.0);
  return result;
}

/// What became of some blocks.
struct Carried {
  Carried(const Subject& subject, const Workload& load, Index failing = -1) : computed(load.count) {
    Silent silent(load.threads, std::dynamic_pointer_cast<const Executor>(subject.built.component));
    Blocks blocks;
    blocks.count = load.count;
    blocks.resident = load.resident;
    blocks.only_for_files = load.only_for_files;
    blocks.compute = [&](Index block) {
      ++computed.at(block);
      return block == failing ? throw InputError("a block's own error") : result_of_block(block);
    };
    blocks.collect = [&](Index block, std::span<const double> result) {
      const std::lock_guard lock(mutex);
      order.push_back(block);
      results.put_vector(fmt::format("block {}", block), result);
    };
    error = refusal_of([&] { silent.context.run(blocks); });
  }

  std::vector<std::atomic<int>> computed;
  std::mutex mutex;
  std::vector<double> order;
  Archive results;
  std::optional<std::string> error;
};

}  // namespace

void check_executor(const Subject& subject) {
  Checks& checks = subject.checks;
  const bool is_alone = checks.run("its place", [&] {
    const Place place = subject.as<Executor>().join();
    expect(place.process >= 0 && place.process < place.processes && place.on_this_machine >= 1 &&
               place.on_this_machine <= place.processes,
           "a place among the processes",
           fmt::format("process {} of {}, with {} on this machine", place.process, place.processes,
                       place.on_this_machine));
    if (place.processes > 1) {
      throw Skip{"these checks are for one process"};
    }
  });
  if (!is_alone) {
    checks.skip("the other checks", "they need a process that is alone");
    return;
  }
  const std::vector<Workload> loads = workloads();

  checks.run("computes each block once", each(loads, [&](const Workload& load) {
               const Carried carried(subject, load);
               for (Index block = 0; block < load.count; ++block) {
                 expect_count(fmt::format("call of compute({})", block), carried.computed[block],
                              1);
               }
             }));
  checks.run("collects in order", each(loads, [&](const Workload& load) {
               std::vector<double> expected(load.count);
               std::iota(expected.begin(), expected.end(), 0);
               const Carried carried(subject, load);
               expect(carried.order == expected, "the blocks " + shown(expected),
                      shown(carried.order));
             }));
  checks.run("keeps every bit", each(loads, [&](const Workload& load) {
               Archive expected;
               for (Index block = 0; block < load.count; ++block) {
                 expected.put_vector(fmt::format("block {}", block), result_of_block(block));
               }
               expect_same(Carried(subject, load).results, expected, "as compute() returned");
             }));
  checks.run("passes errors on", each(loads, [&](const Workload& load) {
               if (load.count > 0) {
                 const Index failing = load.count / 2;
                 const Carried carried(subject, load, failing);
                 expect(carried.error == "a block's own error",
                        fmt::format("the InputError that block {} threw", failing),
                        carried.error.value_or("no exception"));
                 expect(std::ssize(carried.order) <= failing,
                        fmt::format("no block collected from {} on", failing),
                        shown(carried.order));
               }
             }));
}

}  // namespace gromlet::conformance
