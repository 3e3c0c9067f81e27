#include "host/exec/console.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>
#include <utility>

namespace gromlet::host {
namespace {

using namespace std::chrono_literals;

thread_local Console::Position position_of_thread;

std::string spoken_duration(double seconds) {
  constexpr double kLongest = 1e12;
  const auto whole = static_cast<long>(std::min(seconds, kLongest)) + 1;
  if (whole < 60) {
    return fmt::format("{} s", whole);
  }
  return whole < 3600 ? fmt::format("{} min {} s", whole / 60, whole % 60)
                      : fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

}  // namespace

Console::Position Console::position() { return position_of_thread; }

Console::Inside::Inside(Position position)
    : before_(std::exchange(position_of_thread, std::move(position))) {}
Console::Inside::~Inside() { position_of_thread = std::move(before_); }

Console::Bar::Bar(Console& console, std::string label, Index steps)
    : console_(console), label_(std::move(label)) {
  const std::lock_guard lock(console_.mutex_);
  // A thread's position stays where its last bar was, so that bars may close in any order.
  auto outer = position_of_thread.console == &console_ ? position_of_thread.step : nullptr;
  while (outer && outer->is_over) {
    outer = outer->outer;
  }
  if (!outer && console_.outermost_ == nullptr) {
    console_.outermost_ = this;
  }
  work_.emplace(steps, std::move(outer), console_.now_());
  position_of_thread = {&console_, work_->present_step()};
}

Console::Bar::~Bar() {
  const std::lock_guard lock(console_.mutex_);
  work_->close();
  if (console_.outermost_ == this) {
    console_.outermost_ = nullptr;
    console_.erase_bar();
  }
}

void Console::Bar::advance(Index steps) {
  const std::lock_guard lock(console_.mutex_);
  const Clock::time_point now = console_.now_();
  work_->advance(steps, now);
  console_.show_progress(now);
}

void Console::Bar::take(const std::function<void()>& step) {
  std::unique_lock lock(console_.mutex_);
  const Position own = {&console_, work_->begin_step(console_.now_())};
  lock.unlock();
  const Inside inside(own);
  step();
  lock.lock();
  const Clock::time_point now = console_.now_();
  work_->end_step(own.step, now);
  console_.show_progress(now);
}

void Console::Bar::count_step(bool in_earlier_attempt) {
  const std::lock_guard lock(console_.mutex_);
  work_->count_step(in_earlier_attempt);
  console_.show_progress(console_.now_());
}

void Console::mute() {
  const std::lock_guard lock(mutex_);
  muted_ = style_.quiet = true;
}

void Console::note(const std::string& message) {
  const std::lock_guard lock(mutex_);
  if (!style_.quiet) {
    print_line(message);
  }
}

void Console::warn(const std::string& message) {
  const std::lock_guard lock(mutex_);
  add_warning(message);
}

void Console::add_warning(const std::string& message) {
  const auto is_its_flaw = [&](const std::string& flaw) { return message.starts_with(flaw); };
  if (std::ranges::count(warnings_, message) == 0 && std::ranges::none_of(flaws_, is_its_flaw)) {
    warnings_.push_back(message);
    if (!muted_) {
      print_line("warning: " + message);
    }
  }
}

std::vector<std::string> Console::warnings() const {
  const std::lock_guard lock(mutex_);
  return warnings_;
}

void Console::begin_job(const std::string& method, const std::string& task) {
  const std::lock_guard lock(mutex_);
  method_ = method;
  task_ = task;
  shortcuts_.clear();
  if (outermost_ == nullptr) {
    announced_ = false;
    shown_ = job_started_ = now_();
  }
}

void Console::end_job() {
  const std::lock_guard lock(mutex_);
  task_.clear();
  erase_bar();
}

void Console::warn_of_flaw(const std::string& flaw, const std::string& details) {
  const std::lock_guard lock(mutex_);
  const std::string first_words = (method_.empty() ? "" : method_ + ": ") + flaw + ": ";
  add_warning(first_words + details);
  flaws_.insert(first_words);
}

void Console::offer_shortcut(const std::string& change) {
  const std::lock_guard lock(mutex_);
  if (std::ranges::count(shortcuts_, change) == 0) {
    shortcuts_.push_back(change);
  }
}

std::unique_ptr<Console::Bar> Console::progress(const std::string& label, Index steps) {
  return std::make_unique<Bar>(*this, label, steps);
}

void Console::refresh() {
  const std::lock_guard lock(mutex_);
  show_progress(now_());
}

void Console::show_progress(Clock::time_point now) {
  constexpr Index kWidth = 30;
  constexpr auto kShortJob = 2s;
  // A log gets its lines further and further apart, so that a long run does not fill it.
  const Clock::duration pause =
      style_.terminal ? Clock::duration(100ms)
                      : std::clamp<Clock::duration>((now - job_started_) / 4, kShortJob, 60s);
  if (style_.quiet || now - shown_ < pause) {
    return;
  }
  const std::string& label = outermost_ != nullptr ? outermost_->label_ : task_;
  const auto left = outermost_ != nullptr ? outermost_->work_->seconds_left(now) : std::nullopt;
  std::string bar;
  std::string status;
  if (left) {
    announce_if_long(outermost_->work_->seconds_spent(now), *left);
    const double share = outermost_->work_->share_done(now);
    bar = fmt::format(" [{:<{}}]", std::string(kWidth * share, '#'), kWidth);
    status = fmt::format("{:3}%, {} left", static_cast<int>(100 * share), spoken_duration(*left));
  } else if (!label.empty() && now - job_started_ >= kShortJob) {
    status = "working for " +
             spoken_duration(std::chrono::duration<double>(now - job_started_).count() - 1);
  } else {
    return;
  }
  shown_ = now;
  if (style_.terminal) {
    stream_ << fmt::format("\r{}{} {}\x1b[K", label, bar, status) << std::flush;
    bar_on_screen_ = true;
  } else {
    print_line(label + ": " + status);
  }
}

void Console::announce_if_long(double seconds_spent, double seconds_left) {
  constexpr double kEnoughToJudge = 3;
  constexpr double kLongJob = 180;
  if (announced_ || seconds_spent < kEnoughToJudge || seconds_left < kLongJob) {
    return;
  }
  announced_ = true;
  std::string text = fmt::format("note: at this pace, {} will take about {}. To shorten it:",
                                 task_.empty() ? outermost_->label_ : task_,
                                 spoken_duration(seconds_spent + seconds_left));
  for (const std::string& change : shortcuts_) {
    text += "\n  - " + change;
  }
  print_line(text + "\n  - try it on fewer graphs first, with data.limit");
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
