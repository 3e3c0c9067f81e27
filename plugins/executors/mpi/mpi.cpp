// Every rank runs the whole pipeline, and they meet at each list of blocks. Each gets every result,
// and so sums them in the same order as one process would.

#include <gromlet/plugin.hpp>

#include "on_demand.hpp"

namespace gromlet::mpi {
namespace {

/// The blocks from `first`, which is a multiple of the ranks, to before `end`.
void run_wave(const Blocks& blocks, Index first, Index end,
              const Executor::LocalRunner& run_locally, const World& world) {
  const Index ranks = world.place().processes;
  const Index first_own = first + world.place().process;
  Message own;
  run_locally(
      {"", (end - first_own + ranks - 1) / ranks,
       [&](Index turn) { return blocks.compute(first_own + turn * ranks); },
       [&](Index turn, auto result) { append_result(first_own + turn * ranks, result, own); }});
  const Message all =
      blocks.only_for_files ? world.gather(std::move(own)) : world.gather_everywhere(own);
  if (blocks.only_for_files && !world.leads()) {
    return;
  }
  std::vector<std::span<const double>> by_block(end - first);
  for_each_result(all, [&](Index block, auto result) { by_block[block - first] = result; });
  for (Index block = first; block < end; ++block) {
    blocks.collect(block, by_block[block - first]);
  }
}

/// Block b runs on rank b modulo the ranks. They go in waves, so that no rank holds all results.
void run_in_place(const Blocks& blocks, const Executor::LocalRunner& run_locally,
                  const World& world) {
  const Index wave = world.place().processes * Index{blocks.only_for_files ? 16 : 1024};
  for (Index first = 0; first < blocks.count; first += wave) {
    run_wave(blocks, first, std::min(first + wave, blocks.count), run_locally, world);
  }
}

void run_on_demand(const Blocks& blocks, const Executor::LocalRunner& run_locally, World& world) {
  world.next_run();
  Message results;
  if (world.leads()) {
    results = lead(blocks, run_locally, world);
  } else {
    follow(blocks, run_locally, world);
  }
  if (!blocks.only_for_files) {
    world.broadcast(results);
  }
  if (!world.leads()) {
    for_each_result(results, blocks.collect);
  }
}

class Mpi final : public Executor {
 public:
  Place join() const override { return World::get().place(); }
  void fail(const std::exception& error) const override { World::get().fail(error); }

  void run(const Blocks& blocks, const LocalRunner& run_locally) const override {
    World& world = World::get();
    if (world.place().processes == 1) {
      run_locally(blocks);
    } else if (blocks.resident || blocks.count <= world.place().processes) {
      run_in_place(blocks, run_locally, world);
    } else {
      run_on_demand(blocks, run_locally, world);
    }
  }
};

GROMLET_COMPONENT(Mpi, "mpi",
                  "Shares blocks among the ranks of mpirun, on any number of machines.");

}  // namespace
}  // namespace gromlet::mpi
