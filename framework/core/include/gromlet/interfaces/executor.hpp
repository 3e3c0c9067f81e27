#pragma once

#include <exception>
#include <gromlet/component.hpp>
#include <gromlet/context.hpp>

namespace gromlet {

/// One process's place among those that run a pipeline together. Process 0 leads: it writes the
/// results and speaks to the user.
struct Place {
  int process = 0;
  int processes = 1;
  int on_this_machine = 1;
};

/// Decides where blocks are computed. Work nested in a block stays where it is, and never comes
/// here.
class Executor : public Component {
 public:
  static constexpr const char* kInterface = "executor";
  /// Runs blocks on this process's threads, and collects them in order.
  struct LocalRunner {
    void operator()(const Blocks& blocks) const { run(blocks); }

    std::function<void(const Blocks&)> run;
    int threads = 1;
  };
  ~Executor() override;

  /// Has every block computed once, and collected in order. Every process calls it with the same
  /// blocks, and every process collects them, unless they are only for files.
  virtual void run(const Blocks& blocks, const LocalRunner& run_locally) const = 0;

  /// Meets the other processes. Called before run(), but not by `gromlet check`.
  virtual Place join() const { return {}; }
  /// This process cannot go on; the others must not be left waiting for it.
  virtual void fail(const std::exception& /*error*/) const {}
};

}  // namespace gromlet
