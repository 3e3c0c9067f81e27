#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdlib>

#include "support/skip.hpp"

namespace {

constexpr int kSkippedStatus = 77;
bool has_skipped = false;

}  // namespace

void gromlet::testing::skip(const std::string& reason, bool excused) {
  if (!excused && std::getenv("GROMLET_NO_SKIPS") != nullptr) {
    FAIL("this may not be skipped: ", reason);
  }
  MESSAGE("skipped: ", reason);
  has_skipped = true;
}

int main(int count, char** words) {
  const int status = doctest::Context(count, words).run();
  return status == 0 && has_skipped ? kSkippedStatus : status;
}
