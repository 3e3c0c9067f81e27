#pragma once

#include <gromlet/interfaces/executor.hpp>

namespace gromlet::host {

/// The processes that run a pipeline together. Each must make the same calls in the same order.
class Team {
 public:
  /// This process alone.
  Team() = default;
  explicit Team(Slot<Executor> executor);

  const Place& place() const { return place_; }
  bool leads() const { return place_.process == 0; }

  void run(const Blocks& blocks, const Executor::LocalRunner& run_locally) const;
  /// Shares out long pieces of work, one at a time for each process. The leader collects them.
  void share_out(Index count, const std::function<std::string(Index)>& compute,
                 const std::function<void(const std::string&)>& collect) const;
  /// Every process's text, the leader's first.
  std::vector<std::string> gather(const std::string& mine) const;
  bool everywhere(bool holds_here) const;
  /// See Executor::fail().
  void fail(const std::exception& error) const;

 private:
  Slot<Executor> executor_;
  Place place_;
};

}  // namespace gromlet::host
