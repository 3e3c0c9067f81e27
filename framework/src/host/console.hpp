#pragma once

#include <atomic>
#include <chrono>
#include <gromlet/context.hpp>
#include <iosfwd>
#include <mutex>

namespace gromlet::host {

/// Notes, warnings and progress for a person: a bar on a terminal, plain lines elsewhere.
class Console {
 public:
  using Clock = std::chrono::steady_clock;
  struct Style {
    bool terminal = false;
    bool quiet = false;  ///< Warnings only.
  };

  Console(std::ostream& stream, Style style, std::function<Clock::time_point()> now = Clock::now)
      : stream_(stream), style_(style), now_(std::move(now)) {}

  /// From now on it shows nothing, and only keeps the warnings.
  void mute() { muted_ = style_.quiet = true; }
  void note(const std::string& message);
  void warn(const std::string& message);
  std::unique_ptr<Progress> progress(const std::string& label, Index steps);
  std::vector<std::string> warnings() const;

  /// Stops the work that reports here and no other, for a process that runs several at once.
  void interrupt() { interrupted_ = true; }
  bool interrupted() const { return interrupted_.load(std::memory_order_relaxed); }

 private:
  class Bar;

  void print_line(const std::string& line);
  void erase_bar();

  std::ostream& stream_;
  Style style_;
  std::function<Clock::time_point()> now_;
  mutable std::mutex mutex_;
  std::vector<std::string> warnings_;
  int open_bars_ = 0;
  bool bar_on_screen_ = false;
  std::atomic<bool> interrupted_ = false;
  bool muted_ = false;
};

}  // namespace gromlet::host
