#include "host/exec/console.hpp"

#include <doctest/doctest.h>

#include <sstream>

#include "support/files.hpp"

namespace gromlet::testing {
namespace {

using namespace std::chrono_literals;

/// A console whose clock the test moves.
struct Screen {
  explicit Screen(host::Console::Style style = {})
      : console(stream, style, [this] { return now; }) {}

  std::ostringstream stream;
  host::Console::Clock::time_point now;
  host::Console console;
};

std::string shown_progress(host::Console::Style style) {
  Screen screen(style);
  const auto bar = screen.console.progress("fitting", 4);
  screen.now += 30s;
  bar->advance();
  screen.console.warn("odd");
  screen.console.warn("odd");
  return screen.stream.str();
}

TEST_CASE("progress is a bar on a terminal and plain lines elsewhere") {
  CHECK(shown_progress({}) == "fitting:  25%, 1 min 31 s left\nwarning: odd\n");
  CHECK(shown_progress({.terminal = true}) ==
        "\rfitting [#######                       ]  25%, 1 min 31 s left\x1b[K\r\x1b[Kwarning: "
        "odd\n");
  CHECK(shown_progress({.quiet = true}) == "warning: odd\n");
}

TEST_CASE_FIXTURE(Screen, "inner work moves the outer bar") {
  const auto folds = console.progress("folds", 2);
  const auto pairs = console.progress("pairs", 4);
  now += 10s;
  pairs->advance(2);
  CHECK(stream.str() == "folds:  25%, 31 s left\n");
}

TEST_CASE_FIXTURE(Screen, "a long job says so once, early, with its shortcuts") {
  console.begin_job("m", "classify");
  console.offer_shortcut("set fewer 'folds'");
  const auto folds = console.progress("folds", 10);
  const auto pairs = console.progress("pairs", 100);
  for (int step = 0; step < 3; ++step) {
    now += 7200ms;
    pairs->advance();
  }
  CHECK(stream.str().starts_with(
      "note: at this pace, classify will take about 2 h 0 min. To shorten it:\n"
      "  - set fewer 'folds'\n"));
  CHECK(stream.str().rfind("note:") == 0);
}

TEST_CASE_FIXTURE(Screen, "work that reports nothing is still seen to be alive") {
  console.begin_job("m", "fit");
  now += 5s;
  console.refresh();
  CHECK(stream.str() == "fit: working for 5 s\n");
}

TEST_CASE_FIXTURE(Screen, "a flaw is shown once for each method") {
  for (const char* method : {"a", "a", "b"}) {
    console.begin_job(method, "classify");
    console.warn_of_flaw("flat", std::to_string(stream.str().size()));
  }
  CHECK(stream.str() == "warning: a: flat: 0\nwarning: b: flat: 20\n");
}

}  // namespace
}  // namespace gromlet::testing
