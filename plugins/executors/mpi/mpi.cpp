// Every rank runs the whole pipeline, and they meet at each list of blocks. Each gets every result,
// and so sums them in the same order as one process would.

#include <gromlet/plugin.hpp>

#include "on_demand.hpp"

namespace gromlet::mpi {
namespace {

/// Block b runs on rank b modulo the ranks.
void run_in_place(const Blocks& blocks, const Executor::LocalRunner& run_locally,
                  const World& world) {
  const Index rank = world.place().process;
  const Index ranks = world.place().processes;
  Message own;
  run_locally({"", (blocks.count - rank + ranks - 1) / ranks,
               [&](Index turn) { return blocks.compute(turn * ranks + rank); },
               [&](Index turn, auto result) { append_result(turn * ranks + rank, result, own); }});
  const Message all =
      blocks.only_for_files ? world.gather(std::move(own)) : world.gather_everywhere(own);
  if (blocks.only_for_files && !world.leads()) {
    return;
  }
  std::vector<std::span<const double>> by_block(blocks.count);
  for_each_result(all, [&](Index block, auto result) { by_block[block] = result; });
  for (Index block = 0; block < blocks.count; ++block) {
    blocks.collect(block, by_block[block]);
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
