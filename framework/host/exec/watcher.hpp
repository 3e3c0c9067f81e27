#pragma once

#include <thread>

#include "host/exec/console.hpp"

namespace gromlet::host {

/// A thread beside a run, for work that is stuck in a library and checks nothing. It keeps the
/// progress moving, and calls `last_words` once if the work does not stop soon after Ctrl-C.
class Watcher {
 public:
  Watcher(Console& console, std::function<void()> last_words);

 private:
  std::jthread thread_;
};

/// Hold it while writing what a stopped run must leave behind.
class LastWords {
 public:
  LastWords();
  LastWords(const LastWords&) = delete;
  LastWords& operator=(const LastWords&) = delete;
  ~LastWords();

  /// Whether the program must not end yet. Safe in a signal handler.
  static bool are_being_written();
};

}  // namespace gromlet::host
