#include "host/store/journal.hpp"

#include <filesystem>
#include <gromlet/interfaces/dictionary.hpp>
#include <gromlet/memory.hpp>
#include <sstream>

#include "host/exec/runtime.hpp"
#include "host/store/model_file.hpp"
#include "support/components.hpp"
#include "support/files.hpp"

namespace gromlet::testing {
namespace {

/// Stops the run at its nth list of blocks.
class Interrupter final : public Executor {
 public:
  explicit Interrupter(Index limit) : limit_(limit) {}
  void run(const Blocks& blocks, const LocalRunner& run_locally) const override {
    if (runs_++ == limit_) {
      throw Interrupted();
    }
    run_locally(blocks);
  }
  Index runs() const { return runs_; }

 private:
  Index limit_;
  mutable std::atomic<Index> runs_ = 0;
};

/// One attempt at a run, which keeps everything.
struct Attempt {
  explicit Attempt(const Sandbox& sandbox, Index limit = -1)
      : executor(std::make_shared<Interrupter>(limit)), journal(sandbox.path(), {{}, {}, {}}) {
    runtime.keep_work_in(journal);
  }

  std::ostringstream ignored;
  host::Console console{ignored, {.quiet = true}};
  std::shared_ptr<Interrupter> executor;
  host::Journal journal;
  host::Runtime runtime{console, 1, 0, host::Team(executor)};
};

TEST_CASE("a resumed run computes only the blocks that are not kept whole") {
  const Sandbox sandbox;
  const auto computed_until = [&](Index failing) {
    std::vector<Index> computed;
    double sum = 0;
    const auto compute = [&](Index block) {
      computed.push_back(block == failing ? throw InputError("stop") : block);
      return std::vector<double>(3, block);
    };
    if (input_error_of([&] {
          Attempt(sandbox).runtime.run(
              {"", 6, compute, [&](Index, auto result) { sum += result[2]; }});
        }).empty()) {
      CHECK(sum == 15);
    }
    return computed;
  };
  CHECK(computed_until(4) == std::vector<Index>{0, 1, 2, 3});
  std::filesystem::resize_file(sandbox.path("blocks-0"), sandbox.read("blocks-0").size() - 5);
  CHECK(computed_until(-1) == std::vector<Index>{3, 4, 5});
  CHECK(computed_until(-1).empty());
}

TEST_CASE("work that one attempt skips does not hand its results to other work") {
  const Sandbox sandbox;
  const auto result_of = [](host::Runtime& runtime, double value) {
    runtime.run({"same", 1, [=](Index) { return std::vector{value}; },
                 [&](Index, auto result) { value = result[0]; }});
    return value;
  };
  for (const bool is_cached : {false, true}) {
    Attempt attempt(sandbox);
    if (const host::Journal::Scope scope = attempt.runtime.optional_work(); !is_cached) {
      result_of(attempt.runtime, 1);
    }
    CHECK(result_of(attempt.runtime, is_cached ? 3 : 2) == 2);
  }
}

TEST_CASE("training that is stopped anywhere resumes to the same bytes, with less work") {
  const std::vector<Graph> graphs =
      with_features(read_graphs("{use: sbm, graphs: 20, block_labels: true}"), "[degree, labels]");
  for (const std::string yaml :
       {"{use: frame, iterations: 5, rounds: 3, tolerance: 0, restarts: 2}",
        "{use: ss-frame, labeled: 0.5, iterations: 8, rounds: 3, tolerance: 0, distance: "
        "semi-relaxed-fgw, regularizer: redundancy}",
        "{use: online-frame, batch_size: 6, passes: 4, regularizer: redundancy}"}) {
    INFO(yaml);
    const auto method = make<Dictionary>(yaml);
    const auto bytes_from = [&](Attempt& attempt) {
      return host::to_npz({{}, {}, 0, method->fit(GraphSpan(graphs), attempt.runtime)->save(), {}});
    };
    const Sandbox whole;
    Attempt unbroken(whole);
    const std::string expected = bytes_from(unbroken);
    // An iteration and its save may be lost, and taking up the couplings and the box needs three.
    constexpr Index kRunsRepeated = 4 + 3;
    for (const Index left : {1, 12, 14}) {
      const Index limit = unbroken.executor->runs() - left;
      const Sandbox sandbox;
      Attempt stopped(sandbox, limit);
      CHECK_THROWS_AS(bytes_from(stopped), Interrupted);
      Attempt resumed(sandbox);
      CHECK((bytes_from(resumed) == expected));
      CHECK(resumed.executor->runs() <= left + kRunsRepeated);
    }
    Attempt again(whole);
    CHECK((bytes_from(again) == expected));
    CHECK(again.executor->runs() == 0);
  }
}

TEST_CASE("work that cannot fit in memory is refused") {
  CHECK_CONTAINS(input_error_of([] { require_memory(4e15, "this", "do less"); }),
                 "this would need about 4000000.0 GB");
  CHECK(input_error_of([] { require_memory(1.1e8, "this", "do less"); }).empty());
}

}  // namespace
}  // namespace gromlet::testing
