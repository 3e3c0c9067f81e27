#pragma once

#include <chrono>
#include <gromlet/checkpoint.hpp>
#include <gromlet/context.hpp>
#include <gromlet/random.hpp>
#include <map>

#include "host/exec/team.hpp"

namespace gromlet::host {

/// What a run has finished so far, on disk: the results of blocks, and the states of loops.
///
/// Anything in it may be missing or cut short, and is then computed again.
class Journal {
 public:
  using Clock = std::chrono::steady_clock;
  /// How much work makes a save worth its cost.
  struct Thrift {
    Clock::duration per_byte_of_block = std::chrono::nanoseconds(20);
    Clock::duration per_state = std::chrono::seconds(2);
    Clock::duration per_last_state = std::chrono::milliseconds(100);
  };

  /// Work is found again by its place in the order of opening. A scope takes one place, whatever is
  /// opened within it, so that skipping that work cannot shift what follows.
  class Scope {
   public:
    /// Null does nothing.
    explicit Scope(Journal* journal);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    Journal* journal_;
    std::uint64_t outer_place_ = 0;
  };

  /// Takes up whatever any process has left in `folder`. Each appends to a log of its own.
  Journal(std::string folder, Thrift thrift, int process = 0);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  /// Places start afresh in each part, so that parts may run in any order and any process.
  void begin_part(Index number) { place_ = mix(number, "part"); }
  /// `blocks`, with a compute() that reads the results that are kept, and keeps the new ones.
  Blocks keeping(Blocks blocks);
  /// All of `team` make the state together, and its leader saves it.
  std::unique_ptr<Checkpoint> checkpoint(const Team& team);
  /// Throws InputError if an earlier attempt recorded another fingerprint at this point.
  void require_unchanged(const std::string& fingerprint, const std::string& what);

 private:
  using Key = std::pair<std::uint64_t, std::uint64_t>;  // The work, and the block within it.

  struct Record {
    int log = -1;
    Index offset = 0;
  };

  /// Opens a log, notes its records, and returns where the sound ones end.
  Record take_up(const std::string& path, int flags);
  std::uint64_t next_place() { return place_ = mix(place_, "next"); }
  std::optional<std::vector<double>> read(const Key& key) const;
  void append(const Key& key, std::span<const double> values);

  std::string folder_;
  Thrift thrift_;
  std::vector<int> logs_;          // Its own is the first.
  std::map<Key, Record> records_;  // That earlier attempts left.
  std::uint64_t place_ = 0;
};

}  // namespace gromlet::host
