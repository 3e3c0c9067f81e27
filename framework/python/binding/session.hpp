#pragma once

#include <mutex>
#include <ostream>

#include "host/exec/runtime.hpp"
#include "host/plugins/registry.hpp"

namespace gromlet::python {

/// Keeps text until Python takes it: a notebook does not show the process's standard error.
class TextQueue final : public std::streambuf {
 public:
  /// The lines that were finished since the last call.
  std::string take();

 private:
  int_type overflow(int_type letter) override;
  int sync() override;

  std::mutex mutex_;
  std::string unfinished_;
  std::string finished_;
};

/// The surroundings of one call from Python. Its console and text may be used while it runs.
class Session {
 public:
  Session(std::shared_ptr<const host::Registry> registry, int threads, bool verbose);

  const host::Registry& registry() const { return *registry_; }
  host::Console& console() { return console_; }
  int threads() const { return threads_; }
  host::Runtime runtime(long seed) {
    return {console_, threads_, static_cast<std::uint64_t>(seed)};
  }
  std::string take_text() { return text_.take(); }
  void warn_of_problems(const host::Registry& registry);

 private:
  std::shared_ptr<const host::Registry> registry_;
  int threads_;
  TextQueue text_;
  std::ostream stream_{&text_};
  host::Console console_;
};

}  // namespace gromlet::python
