#include <fmt/core.h>

#include <iostream>

#include "conformance.hpp"
#include "environment.hpp"

namespace gromlet::cli {

void verify_plugin(const Arguments& arguments) {
  host::Console console = make_console(arguments);
  const host::Registry registry = make_registry(arguments);
  warn_of_problems(registry, console);
  const auto [passed, failed, skipped] = conformance::verify(
      registry, {arguments.library, arguments.component, arguments.settings}, std::cout);
  std::cout << fmt::format("{} passed, {} failed, {} skipped\n", passed, failed, skipped);
  if (failed > 0) {
    throw std::runtime_error(arguments.library + " does not conform");
  }
}

}  // namespace gromlet::cli
