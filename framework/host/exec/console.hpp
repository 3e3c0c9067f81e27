#pragma once

#include <atomic>
#include <chrono>
#include <gromlet/context.hpp>
#include <iosfwd>
#include <mutex>
#include <set>

#include "host/exec/work_tree.hpp"

namespace gromlet::host {

/// Notes, warnings and progress for a person: a bar on a terminal, plain lines elsewhere.
class Console {
 public:
  using Clock = std::chrono::steady_clock;
  struct Style {
    bool terminal = false;
    bool quiet = false;  ///< Warnings only.
  };
  class Bar;
  class Inside;

  /// Where a thread is in the work: the bars that it opens belong to that step.
  struct Position {
    const Console* console = nullptr;
    std::shared_ptr<WorkTree::Step> step = {};
  };
  static Position position();

  Console(std::ostream& stream, Style style, std::function<Clock::time_point()> now = Clock::now)
      : stream_(stream), style_(style), now_(std::move(now)) {}

  /// From now on it shows nothing, and only keeps the warnings.
  void mute();
  void note(const std::string& message);
  void warn(const std::string& message);
  std::vector<std::string> warnings() const;

  /// The flaws and shortcuts that follow are those of this task on this method.
  void begin_job(const std::string& method, const std::string& task);
  void end_job();
  void warn_of_flaw(const std::string& flaw, const std::string& details);
  void offer_shortcut(const std::string& change);

  std::unique_ptr<Bar> progress(const std::string& label, Index steps);
  /// Shows the progress if it is time to. Call it often, so that work which reports nothing for
  /// long is still seen to be alive.
  void refresh();

  /// Stops the work that reports here and no other, for a process that runs several at once.
  void interrupt() { *interrupted_ = true; }
  const std::shared_ptr<std::atomic<bool>>& interrupted() const { return interrupted_; }

 private:
  void add_warning(const std::string& message);
  void show_progress(Clock::time_point now);
  void announce_if_long(double seconds_spent, double seconds_left);
  void print_line(const std::string& line);
  void erase_bar();

  std::ostream& stream_;
  Style style_;
  std::function<Clock::time_point()> now_;
  mutable std::mutex mutex_;
  std::vector<std::string> warnings_;
  std::set<std::string> flaws_;  // The first words of their warnings.
  std::string method_;
  std::string task_;
  std::vector<std::string> shortcuts_;
  bool announced_ = false;
  const Bar* outermost_ = nullptr;
  Clock::time_point job_started_ = now_();
  Clock::time_point shown_ = job_started_;
  bool bar_on_screen_ = false;
  std::shared_ptr<std::atomic<bool>> interrupted_ = std::make_shared<std::atomic<bool>>();
  bool muted_ = false;
};

/// Puts this thread at a position for as long as it lives.
class Console::Inside {
 public:
  explicit Inside(Position position);
  Inside(const Inside&) = delete;
  Inside& operator=(const Inside&) = delete;
  ~Inside();

 private:
  Position before_;
};

class Console::Bar final : public Progress {
 public:
  Bar(Console& console, std::string label, Index steps);
  Bar(const Bar&) = delete;
  Bar& operator=(const Bar&) = delete;
  ~Bar() override;

  void advance(Index steps = 1) override;
  /// Runs `step` as one of several that run side by side.
  void take(const std::function<void()>& step);
  /// Counts a step that was taken elsewhere: in another process, or else in an earlier attempt.
  void count_step(bool in_earlier_attempt);

 private:
  friend class Console;

  Console& console_;
  std::string label_;
  std::optional<WorkTree> work_;  // Made under the console's lock.
};

}  // namespace gromlet::host
