#pragma once

#include <atomic>
#include <gromlet/abi.hpp>
#include <gromlet/interfaces/executor.hpp>

#include "host/exec/console.hpp"
#include "host/exec/thread_pool.hpp"
#include "host/store/journal.hpp"

namespace gromlet::host {

/// The one component that is built in.
const ComponentEntry& threads_executor();

/// Makes running work throw Interrupted. Safe in a signal handler.
void set_interrupted(bool interrupted);
/// Whether all work, or that of this console, is to stop.
bool is_interrupted(const Console& console);

/// `wanted`; or for 0, this process's share of its machine's cores.
int threads_for(const Place& place, int wanted);

/// The host's Context: a thread pool of its own, a seed and a console.
class Runtime final : public Context {
 public:
  /// `threads` is an upper limit; 0 means every core.
  Runtime(Console& console, int threads, std::uint64_t seed, Team team = {});
  ~Runtime() override;

  void work_with(Team team) { team_ = std::move(team); }
  /// Those who are at this point with this process: within parallel work, it is alone.
  const Team& team() const;

  /// From now on, keeps outermost work in `journal`, which must outlive that work.
  void keep_work_in(Journal& journal) { journal_ = &journal; }
  /// Hold it around work that a cache may spare in one attempt at a run and not in another.
  Journal::Scope optional_work() { return Journal::Scope(open_work_ == 0 ? journal_ : nullptr); }

  /// Whether the caller is inside a block, a loop or a checkpoint.
  bool within_work() const { return open_work_ > 0; }

  std::uint64_t seed() const override { return seed_; }
  void run(const Blocks& blocks) override;
  void parallel_for(Index count, const std::function<void(Index)>& work) override;
  int processes() const override { return team().place().processes; }
  std::unique_ptr<Checkpoint> checkpoint() override;
  std::unique_ptr<Progress> progress(const std::string& label, Index steps) override {
    return console_.progress(label, steps);
  }
  void note(const std::string& message) override { console_.note(message); }
  void warn(const std::string& message) override { console_.warn(message); }
  void check_interrupt() const override;
  void warn_of_flaw(const std::string& flaw, const std::string& details) override {
    console_.warn_of_flaw(flaw, details);
  }
  void offer_shortcut(const std::string& change) override { console_.offer_shortcut(change); }

 private:
  void run_locally(const Blocks& blocks);
  /// A thread calls it before each item, for the pool's threads also serve other runtimes.
  void take_up_work() const;

  Console& console_;
  std::uint64_t seed_;
  Team team_;
  std::optional<ThreadPool> pool_;  // Empty for one thread.
  Journal* journal_ = nullptr;
  std::atomic<int> open_work_ = 0;      // Blocks, loops and checkpoints.
  std::atomic<int> parallel_work_ = 0;  // Blocks and loops.
};

}  // namespace gromlet::host
