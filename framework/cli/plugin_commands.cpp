#include <fmt/core.h>

#include <gromlet/text.hpp>

#include "core/yaml.hpp"
#include "environment.hpp"
#include "host/plugins/description.hpp"
#include "io/json.hpp"

namespace gromlet::cli {
namespace {

void print_description(const host::Registered& component) {
  fmt::print("{} ({})\n  {}\n  From {}\n", component.name, host::spoken(component.interface),
             component.summary, component.library);
  const Value description = host::describe(component);
  for (const Value& parameter : description.at("parameters").items()) {
    fmt::print(
        "\n  {}: {}\n      {}\n      Takes {}.\n", parameter.at("name").text(),
        parameter.at("required").boolean() ? "(required)" : to_flow_yaml(parameter.at("default")),
        parameter.at("help").text(), parameter.at("accepts").text());
  }
}

}  // namespace

void list_plugins(const Arguments& arguments) {
  const host::Registry registry = make_registry(arguments);
  if (arguments.json) {
    Value components = Value::list();
    for (const host::Registered& component : registry.components()) {
      components.append(host::describe(component));
    }
    fmt::print("{}\n", to_json(components));
  } else {
    std::string heading;
    for (const host::Registered& component : registry.components()) {
      if (component.interface != heading) {
        heading = component.interface;
        fmt::print("{}\n", host::spoken(heading));
      }
      fmt::print("  {:<22}{}\n", component.name, component.summary);
    }
  }
  if (!registry.problems().empty()) {
    throw InputError(join(registry.problems(), "\n"));
  }
}

void describe(const Arguments& arguments) {
  host::Console console = make_console(arguments);
  const host::Registry registry = make_registry(arguments);
  warn_of_problems(registry, console);
  bool found = false;
  for (const host::Registered& component : registry.components()) {
    if (component.name == arguments.component) {
      fmt::print("{}", found ? "\n" : "");
      print_description(component);
      found = true;
    }
  }
  if (!found) {
    throw InputError("there is no component named " + in_quotes(arguments.component) +
                     suggestion(arguments.component, registry.names(host::interface_names())));
  }
}

}  // namespace gromlet::cli
