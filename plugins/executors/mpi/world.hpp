#pragma once

#include <gromlet/interfaces/executor.hpp>

#include "transfer.hpp"

namespace gromlet::mpi {

enum class Topic { kRequest, kReply, kResults };

/// The ranks, and the messages between the leader and the others.
class World {
 public:
  /// Starts MPI on first use, for the life of the process: MPI cannot be started twice.
  static World& get();

  const Place& place() const { return place_; }
  bool leads() const { return place_.process == 0; }

  /// Call it once for each run on demand, so that a rank which is one run ahead is not mistaken.
  void next_run() { parity_ = 1 - parity_; }

  // Safe from any thread.
  Transfer send(int rank, Topic topic, Message message) const;
  Transfer expect(int rank, Topic topic, int most) const;
  std::optional<Transfer> take_incoming(Topic topic) const;
  /// On the leader, throws the error of a rank that has failed.
  void throw_any_failure() const;

  // All ranks call these together, each on one thread.
  void broadcast(Message& message) const;
  /// Every rank's message, end to end in any order; none but on the leader.
  Message gather(Message own) const;
  /// The same on every rank.
  Message gather_everywhere(const Message& own) const;

  /// The leader ends the job when it exits. Another rank sends it the error, and never returns.
  void fail(const std::exception& error);

 private:
  World();
  static void leave(int status, void* world);
  int tag_of(Topic topic) const;
  /// Waits for every rank, but not for one that has failed.
  void meet() const;

  Place place_;
  int parity_ = 0;
  bool failed_ = false;
};

}  // namespace gromlet::mpi
