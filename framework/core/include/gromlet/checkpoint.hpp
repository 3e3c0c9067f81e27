#pragma once

#include <functional>
#include <gromlet/archive.hpp>
#include <optional>

namespace gromlet {

/// The state of a long loop, kept so that `--resume` can go on from it. Blocks need none: the host
/// keeps their results itself.
///
/// A resumed run starts from the top, and finds its checkpoints and blocks again by the order in
/// which they are opened. Work inside a block, or while a checkpoint is open, is not kept apart.
class Checkpoint {
 public:
  using State = std::function<Archive()>;
  virtual ~Checkpoint();

  /// The last state that an earlier attempt saved.
  virtual std::optional<Archive> restore() = 0;
  /// Saves the state if enough work has been done since the last save to be worth it.
  virtual void offer(const State& state) = 0;
  /// The same for the last state, which is worth saving after less work.
  virtual void finish(const State& state) = 0;

  /// For a State that is too large to hold: while it is made, this saves one more part of it.
  virtual void put_aside(std::span<const double> part);
  /// After restore(): the part of that number, from 0. Safe from any thread.
  virtual std::vector<double> aside(Index number) const;
};

}  // namespace gromlet
