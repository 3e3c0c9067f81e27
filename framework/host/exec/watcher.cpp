#include "host/exec/watcher.hpp"

#include <condition_variable>

#include "host/exec/runtime.hpp"

namespace gromlet::host {
namespace {

std::atomic<int> last_words_under_way = 0;

void watch(const std::stop_token& stop, Console& console, const std::function<void()>& last_words) {
  constexpr auto kTick = std::chrono::milliseconds(100);
  constexpr int kTicksOfPatience = 3;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any alarm;
  int ticks_since_interrupt = 0;
  while (!alarm.wait_for(lock, stop, kTick, [&] { return stop.stop_requested(); })) {
    if (!is_interrupted(console)) {
      console.refresh();
    } else if (++ticks_since_interrupt == kTicksOfPatience) {
      last_words();
    }
  }
}

}  // namespace

Watcher::Watcher(Console& console, std::function<void()> last_words)
    : thread_(watch, std::ref(console), std::move(last_words)) {}

LastWords::LastWords() { ++last_words_under_way; }
LastWords::~LastWords() { --last_words_under_way; }
bool LastWords::are_being_written() { return last_words_under_way > 0; }

}  // namespace gromlet::host
