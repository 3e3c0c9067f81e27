#pragma once

#include <gromlet/interfaces/executor.hpp>
#include <optional>

#include "message.hpp"

namespace gromlet::mpi {

/// MPI's own waiting would spin, and take the core from this rank's blocks.
void sleep_until(const std::function<bool()>& ready);

/// The ranks, and the messages between the leader and the others. One thread at a time may call it.
class World {
 public:
  /// Starts MPI on first use, for the life of the process: MPI cannot be started twice.
  static World& get();

  const Place& place() const { return place_; }
  bool leads() const { return place_.process == 0; }

  /// Call it once for each run that sends, so that a rank which is one run ahead is not mistaken.
  void next_run() { tag_ = 1 - tag_; }
  void send(int rank, const Message& message) const;
  Message receive(int rank) const;
  /// For the leader: a rank whose message is waiting. Throws the error of a rank that has failed.
  std::optional<int> sender() const;
  void broadcast(Message& message) const;
  /// Every rank's message, end to end; none but on the leader. Both throw as sender() does.
  Message gather(Message own) const;
  /// Every rank's message, end to end, on every rank.
  Message gather_everywhere(const Message& own) const;

  /// The leader ends the job when it exits. Another rank sends it the error, and never returns.
  void fail(const std::exception& error);

 private:
  World();
  static void leave(int status, void* world);
  /// Waits for every rank, but not for one that has failed.
  void meet() const;

  Place place_;
  int tag_ = 0;
  bool failed_ = false;
};

}  // namespace gromlet::mpi
