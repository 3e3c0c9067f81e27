#pragma once

#include <cstdint>
#include <functional>
#include <gromlet/matrix.hpp>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace gromlet {

class Checkpoint;

/// Long work, as numbered blocks whose results are plain arrays. Archive::packed() makes one of
/// integers and texts too.
///
/// The executor may compute blocks anywhere and in any order. It collects them one at a time, in
/// order, so sums have the same bytes on any number of threads. A resumed run collects the results
/// that were kept without computing them, so compute() must have no other effect. `count` must not
/// depend on threads.
struct Blocks {
  /// Shown with the progress; empty for none.
  std::string label;
  Index count = 0;
  std::function<std::vector<double>(Index block)> compute;
  std::function<void(Index block, std::span<const double> result)> collect;
  /// Set when compute() keeps state for its block between runs, as warm starts do. Block b then
  /// stays in process b modulo Context::processes().
  bool resident = false;
  /// Set when collect() feeds only files, metrics or a checkpoint. Processes that write none are
  /// then not sent the results, so nothing else may depend on them.
  bool only_for_files = false;
};

/// A progress bar, for as long as it lives. A bar opened within another is not shown, but tells the
/// outer one how far its present step has come.
class Progress {
 public:
  virtual ~Progress();
  virtual void advance(Index steps = 1) = 0;
};

/// The host's services. Every call is safe from any thread, and work may nest.
class Context {
 public:
  virtual ~Context();

  /// The pipeline's seed. Derive a seed per item with mix().
  virtual std::uint64_t seed() const = 0;
  virtual void run(const Blocks& blocks) = 0;
  /// For work whose results stay in this process. Each item must write only its own result.
  virtual void parallel_for(Index count, const std::function<void(Index)>& work) = 0;
  /// How many processes share the blocks of a run() from here. Each makes the same calls in the
  /// same order. Within a block or a parallel_for it is 1.
  virtual int processes() const { return 1; }
  /// For a long loop that is not made of blocks; see <gromlet/checkpoint.hpp>.
  virtual std::unique_ptr<Checkpoint> checkpoint() = 0;

  virtual std::unique_ptr<Progress> progress(const std::string& label, Index steps) = 0;
  virtual void note(const std::string& message) = 0;
  /// A repeated warning is shown once.
  virtual void warn(const std::string& message) = 0;
  /// Throws Interrupted after Ctrl-C. It is called between blocks; call it inside long ones.
  virtual void check_interrupt() const = 0;

  /// Warns that a result says nothing. `details` give the evidence and the cure. Each `flaw` is
  /// shown once for a method, however many folds have it.
  virtual void warn_of_flaw(const std::string& flaw, const std::string& details);
  /// Names a change that would shorten the present job. It is shown only if the job is long.
  virtual void offer_shortcut(const std::string& change);
};

/// Context::check_interrupt() for code that has no context, such as Distance::prepare().
void throw_if_interrupted();

}  // namespace gromlet
