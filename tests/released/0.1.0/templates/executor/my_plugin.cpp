#include <algorithm>
#include <gromlet/interfaces/executor.hpp>
#include <gromlet/plugin.hpp>

namespace {
using namespace gromlet;

/// An executor that spans processes also overrides join() and fail().
class Waves final : public Executor {
 public:
  void declare(Schema& schema) override {
    schema.parameter("size", size_, "The most blocks that are under way at once.").at_least(1);
  }

  void run(const Blocks& blocks, const LocalRunner& run_locally) const override {
    for (Index first = 0; first < blocks.count; first += size_) {
      Blocks wave = blocks;
      wave.count = std::min<Index>(size_, blocks.count - first);
      wave.compute = [&](Index block) { return blocks.compute(first + block); };
      wave.collect = [&](Index block, std::span<const double> result) {
        blocks.collect(first + block, result);
      };
      run_locally(wave);
    }
  }

 private:
  int size_ = 8;
};

GROMLET_COMPONENT(Waves, "my-plugin", "Runs a few blocks at a time, which bounds their memory.");

}  // namespace
