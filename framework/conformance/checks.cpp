#include "checks.hpp"

#include <unistd.h>

#include <array>
#include <csignal>
#include <ostream>

#include "core/failure.hpp"

namespace gromlet::conformance {
namespace {

/// While it lives, a crash first prints the line of the check that caused it.
class CrashNotice {
 public:
  explicit CrashNotice(const std::string& check)
      : line_(
            fmt::format("  FAIL  {}: the component crashed; run this under a debugger\n", check)) {
    open_ = this;
    // After endless recursion the thread's own stack has no room for the handler.
    static std::array<char, kHandlerStackBytes> handler_stack;
    const stack_t stack{handler_stack.data(), 0, handler_stack.size()};
    sigaltstack(&stack, &earlier_stack_);
    struct sigaction action {};
    action.sa_handler = &on_crash;
    action.sa_flags = SA_ONSTACK;
    for (std::size_t i = 0; i < kSignals.size(); ++i) {
      sigaction(kSignals[i], &action, &earlier_[i]);
    }
  }
  CrashNotice(const CrashNotice&) = delete;
  CrashNotice& operator=(const CrashNotice&) = delete;
  ~CrashNotice() {
    restore();
    sigaltstack(&earlier_stack_, nullptr);
  }

 private:
  static constexpr std::size_t kHandlerStackBytes = 1 << 17;
  static constexpr std::array kSignals = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

  void restore() const {
    for (std::size_t i = 0; i < kSignals.size(); ++i) {
      sigaction(kSignals[i], &earlier_[i], nullptr);
    }
  }

  static void on_crash(int signal) {
    open_->restore();
    [[maybe_unused]] const auto written =
        write(STDOUT_FILENO, open_->line_.data(), open_->line_.size());
    static_cast<void>(std::raise(signal));
  }

  static inline const CrashNotice* open_ = nullptr;
  std::string line_;
  std::array<struct sigaction, kSignals.size()> earlier_{};
  stack_t earlier_stack_{};
};

std::string indented(const std::string& text) {
  std::string result;
  for (const char letter : text) {
    result += letter == '\n' ? "\n                  " : std::string(1, letter);
  }
  return result;
}

}  // namespace

bool Checks::run(const std::string& name, const std::function<void()>& check) {
  out_.flush();
  try {
    const CrashNotice notice(name);
    on("", check);
  } catch (const Skip& skipped) {
    skip(name, skipped.reason);
    return false;
  } catch (const Violation& violation) {
    ++tally_.failed;
    out_ << fmt::format("  FAIL  {}\n        expected: {}\n        got:      {}\n", name,
                        indented(violation.expected), indented(violation.got));
    if (!violation.input.empty()) {
      out_ << fmt::format("        input:    {}\n", indented(violation.input));
    }
    return false;
  }
  ++tally_.passed;
  out_ << fmt::format("  pass  {}\n", name);
  return true;
}

void Checks::run_if(bool applies, const std::string& otherwise, const std::string& name,
                    const std::function<void()>& check) {
  if (applies) {
    run(name, check);
  } else {
    skip(name, otherwise);
  }
}

void Checks::skip(const std::string& name, const std::string& reason) {
  ++tally_.skipped;
  out_ << fmt::format("  skip  {}: {}\n", name, indented(reason));
}

void on(const std::string& input, const std::function<void()>& work) {
  try {
    work();
  } catch (Violation& violation) {
    violation.input =
        input + (input.empty() || violation.input.empty() ? "" : "\n") + violation.input;
    throw;
  } catch (const Skip&) {
    throw;
  } catch (const Interrupted&) {
    throw;
  } catch (...) {
    throw Violation{"no exception", current_message(), input};
  }
}

std::optional<std::string> refusal_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return std::nullopt;
}

}  // namespace gromlet::conformance
