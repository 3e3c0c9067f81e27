#include "session.hpp"

#include <utility>

namespace gromlet::python {

std::string TextQueue::take() {
  const std::lock_guard lock(mutex_);
  return std::exchange(finished_, {});
}

TextQueue::int_type TextQueue::overflow(int_type letter) {
  unfinished_.push_back(traits_type::to_char_type(letter));  // The console writes under its lock.
  return traits_type::not_eof(letter);
}

int TextQueue::sync() {
  const std::lock_guard lock(mutex_);
  finished_ += std::exchange(unfinished_, {});
  return 0;
}

Session::Session(std::shared_ptr<const host::Registry> registry, int threads, bool verbose)
    : registry_(std::move(registry)), threads_(threads), console_(stream_, {.quiet = !verbose}) {
  warn_of_problems(*registry_);
}

void Session::warn_of_problems(const host::Registry& registry) {
  for (const std::string& problem : registry.problems()) {
    console_.warn(problem);
  }
}

}  // namespace gromlet::python
