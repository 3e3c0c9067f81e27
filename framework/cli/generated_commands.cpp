#include <fmt/core.h>

#include <gromlet/text.hpp>

#include "environment.hpp"
#include "generated.hpp"
#include "io/json.hpp"

namespace gromlet::cli {
namespace {

/// A library that did not load would silently be missing from what is written.
host::Registry whole_registry(const Arguments& arguments) {
  host::Registry registry = make_registry(arguments);
  if (!registry.problems().empty()) {
    throw InputError(join(registry.problems(), "\n"));
  }
  return registry;
}

}  // namespace

void print_reference(const Arguments& arguments) {
  fmt::print("{}", component_reference(whole_registry(arguments)));
}

void print_schema(const Arguments& arguments) {
  fmt::print("{}\n", to_json(pipeline_schema(whole_registry(arguments))));
}

void print_completion(const Arguments& arguments, const std::vector<CommandOutline>& commands) {
  fmt::print("{}", completion_script(arguments.shell, commands, whole_registry(arguments)));
}

}  // namespace gromlet::cli
