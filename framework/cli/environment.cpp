#include "environment.hpp"

#include <unistd.h>

#include <iostream>

#include "host/plan/data_plan.hpp"
#include "host/plan/settings.hpp"

namespace gromlet::cli {

host::Console make_console(const Arguments& arguments) {
  return {std::cerr, {.terminal = isatty(STDERR_FILENO) != 0, .quiet = arguments.quiet}};
}

host::Registry make_registry(const Arguments& arguments) {
  host::Registry registry;
  for (const std::string& folder : arguments.plugin_folders) {
    registry.add_folder(folder);
  }
  return registry;
}

void warn_of_problems(const host::Registry& registry, host::Console& console) {
  for (const std::string& problem : registry.problems()) {
    console.warn(problem);
  }
}

Value data_of(const Arguments& arguments) {
  Value pipeline = Value::map({{"data", host::data_argument(arguments.data)}});
  for (const std::string& setting : arguments.settings) {
    host::apply_setting(pipeline, setting.starts_with("data.") ? setting : "data." + setting);
  }
  return pipeline.at("data");
}

}  // namespace gromlet::cli
