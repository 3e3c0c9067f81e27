#include "host/console.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

namespace gromlet::host {
namespace {

using namespace std::chrono_literals;

std::string spoken_duration(double seconds) {
  const auto whole = static_cast<long>(seconds) + 1;
  if (whole < 60) {
    return fmt::format("{} s", whole);
  }
  return whole < 3600 ? fmt::format("{} min {} s", whole / 60, whole % 60)
                      : fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

}  // namespace

class Console::Bar final : public Progress {
 public:
  Bar(Console& console, std::string label, Index steps)
      : console_(console), label_(std::move(label)), steps_(std::max<Index>(steps, 1)) {
    const std::lock_guard lock(console_.mutex_);
    visible_ = console_.open_bars_++ == 0 && !console_.style_.quiet;
  }
  Bar(const Bar&) = delete;
  Bar& operator=(const Bar&) = delete;

  ~Bar() override {
    const std::lock_guard lock(console_.mutex_);
    --console_.open_bars_;
    if (visible_) {
      console_.erase_bar();
    }
  }

  void advance(Index steps) override {
    if (!visible_) {
      return;
    }
    const std::lock_guard lock(console_.mutex_);
    done_ = std::min(done_ + steps, steps_);
    const Clock::time_point now = console_.now_();
    // A log gets its lines further and further apart, so that a long run does not fill it.
    const Clock::duration pause = console_.style_.terminal
                                      ? Clock::duration(100ms)
                                      : std::clamp<Clock::duration>((now - started_) / 4, 2s, 60s);
    if (done_ > 0 && now - shown_ >= pause) {
      shown_ = now;
      show(std::chrono::duration<double>(now - started_).count());
    }
  }

 private:
  void show(double seconds) {
    constexpr Index kWidth = 30;
    const std::string status = fmt::format("{:3}%, {} left", 100 * done_ / steps_,
                                           spoken_duration(seconds * (steps_ - done_) / done_));
    if (!console_.style_.terminal) {
      console_.print_line(label_ + ": " + status);
      return;
    }
    console_.stream_ << fmt::format("\r{} [{:<{}}] {}\x1b[K", label_,
                                    std::string(kWidth * done_ / steps_, '#'), kWidth, status)
                     << std::flush;
    console_.bar_on_screen_ = true;
  }

  Console& console_;
  std::string label_;
  Index steps_;
  Index done_ = 0;
  bool visible_ = false;
  Clock::time_point started_ = console_.now_();
  Clock::time_point shown_ = started_;
};

void Console::note(const std::string& message) {
  const std::lock_guard lock(mutex_);
  if (!style_.quiet) {
    print_line(message);
  }
}

void Console::warn(const std::string& message) {
  const std::lock_guard lock(mutex_);
  if (std::ranges::find(warnings_, message) == warnings_.end()) {
    warnings_.push_back(message);
    if (!muted_) {
      print_line("warning: " + message);
    }
  }
}

std::unique_ptr<Progress> Console::progress(const std::string& label, Index steps) {
  return std::make_unique<Bar>(*this, label, steps);
}

std::vector<std::string> Console::warnings() const {
  const std::lock_guard lock(mutex_);
  return warnings_;
}

void Console::print_line(const std::string& line) {
  erase_bar();
  stream_ << line << std::endl;
}

void Console::erase_bar() {
  if (bar_on_screen_) {
    stream_ << "\r\x1b[K" << std::flush;
    bar_on_screen_ = false;
  }
}

}  // namespace gromlet::host
