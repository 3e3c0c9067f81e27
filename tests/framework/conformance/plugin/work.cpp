#include <gromlet/interfaces/dictionary.hpp>
#include <gromlet/interfaces/executor.hpp>
#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/interfaces/task.hpp>

#include "faulty.hpp"

namespace gromlet::faulty {
namespace {

class Count final : public Faulty<Task> {
  void declare(Schema& schema) override {
    Faulty::declare(schema);
    schema.parameter("choices", choices_, "Unused.");
  }

  std::optional<std::string> refuses(const Component& /*method*/) const override {
    return has("runs on some method") ? std::optional("never") : std::nullopt;
  }

  Value run(Job& job) const override {
    if ((has("runs on a distance") && is<Distance>(job.method())) ||
        (has("runs on a dictionary") && is<Dictionary>(job.method()))) {
      return 1;
    }
    const auto file = job.outputs().open("count.txt");
    if (!has("runs on a graph kernel") || !is<GraphKernel>(job.method())) {
      file->commit();
    }
    // A task is built anew for each run.
    static int runs = 0;
    return Value::map({{"graphs", job.graphs().size() + when("repeatability", ++runs)},
                       {"shared", has("any schedule") && is_shared(job.context())}});
  }

  static bool is_shared(Context& context) {
    const std::thread::id own = std::this_thread::get_id();
    std::atomic<bool> shared = false;
    context.parallel_for(200, [&](Index /*item*/) {
      if (std::this_thread::get_id() != own) {
        shared = true;
      } else if (!shared) {
        std::this_thread::sleep_for(std::chrono::microseconds(500));
      }
    });
    return shared;
  }

  std::vector<std::string> tunable_parameters() const override {
    return {has("tunable parameters") ? "fault" : "choices"};
  }

  std::vector<int> choices_ = {1};
};

class OneByOne final : public Faulty<Executor> {
  void run(const Blocks& blocks, const LocalRunner& /*run_locally*/) const override {
    for (Index step = 0; step < blocks.count; ++step) {
      const Index block = has("collects in order") ? blocks.count - 1 - step : step;
      std::vector<double> result;
      try {
        result = blocks.compute(block);
      } catch (const InputError&) {
        if (!has("passes errors on")) {
          throw;
        }
      }
      if (has("computes each block once")) {
        blocks.compute(block);
      }
      for (double& value : result) {
        value = has("keeps every bit") ? static_cast<float>(value) : value;
      }
      blocks.collect(block, result);
    }
  }
  Place join() const override { return {.process = has("its place") ? 1 : 0}; }
};

GROMLET_COMPONENT(Count, "faulty-task", "Counts the graphs.");
GROMLET_COMPONENT(OneByOne, "faulty-executor", "Computes each block in turn.");

}  // namespace
}  // namespace gromlet::faulty
