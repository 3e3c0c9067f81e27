#include "conformance.hpp"

#include <algorithm>
#include <filesystem>
#include <gromlet/interfaces/source.hpp>
#include <gromlet/text.hpp>
#include <map>
#include <ostream>

#include "core/failure.hpp"
#include "host/plan/parameter_check.hpp"
#include "host/plan/settings.hpp"
#include "subject.hpp"

namespace gromlet::conformance {
namespace {

const std::map<std::string, void (*)(const Subject&)> kSuites = {
    {"source", check_source},
    {"writer", check_writer},
    {"features", check_feature_step},
    {"transport-solver", check_transport_solver},
    {"coupling-solver", check_coupling_solver},
    {"distance", check_distance},
    {"generation-kernel", check_generation_kernel},
    {"atom-solver", check_atom_solver},
    {"regularizer", check_regularizer},
    {"dictionary", check_dictionary},
    {"node-kernel", check_node_kernel},
    {"graph-kernel", check_graph_kernel},
    {"graph-embedding", check_graph_embedding},
    {"task", check_task},
    {"executor", check_executor}};

std::vector<host::Registered> requested_components(host::Registry& registry,
                                                   const Request& request) {
  registry.add_library(request.library);
  const std::string library = std::filesystem::canonical(request.library);
  std::vector<host::Registered> found;
  std::vector<std::string> names;
  std::vector<host::Registered> all = registry.broken();
  std::ranges::copy(registry.components(), std::back_inserter(all));
  for (const host::Registered& component : all) {
    if (component.library == library) {
      names.push_back(component.name);
      if (request.only.empty() || request.only == component.name) {
        found.push_back(component);
      }
    }
  }
  if (names.empty()) {
    throw InputError({request.library},
                     "it offers no component; register one with GROMLET_COMPONENT");
  }
  if (found.empty()) {
    throw InputError({request.library}, "it has no component named " + in_quotes(request.only) +
                                            suggestion(request.only, names));
  }
  return found;
}

std::string key_of(const std::string& setting) {
  return setting.substr(0, setting.find_first_of(".="));
}

/// Empty for a component that throws, which its first check then reports.
std::vector<std::string> parameter_names(const host::Registered& component) {
  std::vector<std::string> names;
  try {
    const auto instance = component.create();
    Schema schema;
    instance->declare(schema);
    std::ranges::transform(schema.parameters(), std::back_inserter(names), &Parameter::name);
  } catch (...) {
    names.clear();
  }
  return names;
}

void require_known_settings(const std::vector<host::Registered>& components,
                            const Request& request) {
  std::vector<std::string> known;
  for (const host::Registered& component : components) {
    std::ranges::copy(parameter_names(component), std::back_inserter(known));
  }
  for (const std::string& setting : request.settings) {
    if (setting.find('=') == std::string::npos) {
      throw InputError({"--set"}, "expected KEY=VALUE, but found " + in_quotes(setting));
    }
    if (const std::string key = key_of(setting); std::ranges::count(known, key) == 0) {
      throw InputError({"--set"}, "no component under test has a parameter " + in_quotes(key) +
                                      suggestion(key, known));
    }
  }
}

Value spec_of(const host::Registered& component, const Request& request) {
  // Under `data`, a path is taken as it is typed and not as YAML.
  const std::string root = component.interface == Source::kInterface ? "data" : "component";
  Value tree = Value::map({{root, Value::map({{"use", component.name}})}});
  const std::vector<std::string> names = parameter_names(component);
  for (const std::string& setting : request.settings) {
    if (std::ranges::count(names, key_of(setting)) > 0) {
      host::apply_setting(tree, fmt::format("{}.{}", root, setting));
    }
  }
  return tree.at(root);
}

void expect_sound_declaration(const host::Registered& component) {
  expect(!trim(component.summary).empty(), "a summary in GROMLET_COMPONENT", "none");
  const auto instance = component.create();
  Schema schema;
  instance->declare(schema);
  for (const Parameter& parameter : schema.parameters()) {
    on("the parameter " + in_quotes(parameter.name), [&] {
      expect(schema.find(parameter.name) == &parameter, "one parameter of that name", "two");
      expect(parameter.name != "use", "another name", "'use', which names the component");
      expect(!trim(parameter.help).empty(), "a line of help", "none");
      if (parameter.type != Parameter::Type::kSlot && !parameter.is_required &&
          !parameter.is_path) {
        // A run's pipeline.yaml spells out every default, and must run again.
        host::Mistakes mistakes;
        host::check_parameter(parameter, parameter.default_value, component.name, mistakes);
        const auto refusal = refusal_of([&] { mistakes.throw_if_any(); });
        expect(!refusal, "a default that the parameter accepts", refusal.value_or(""));
      }
    });
  }
}

void check_component(Subject subject) {
  subject.checks.run("declaration", [&] { expect_sound_declaration(subject.registered); });
  const bool is_built = subject.checks.run("builds", [&] {
    const auto refusal = refusal_of([&] {
      subject.built =
          host::build_component(subject.registry, subject.spec, {subject.registered.interface});
    });
    expect(!refusal, "it to build; give it what it needs with --set KEY=VALUE",
           refusal.value_or(""));
  });
  if (!is_built) {
    subject.checks.skip("the other checks", "they need the component built");
    return;
  }
  try {
    kSuites.at(subject.registered.interface)(subject);
  } catch (...) {  // From a trait, which a suite reads between its checks.
    subject.checks.run("traits", [] { throw; });
  }
}

}  // namespace

Tally verify(host::Registry registry, const Request& request, std::ostream& out) {
  const std::vector<host::Registered> components = requested_components(registry, request);
  require_known_settings(components, request);
  Checks checks(out);
  Silent silent;
  for (const host::Registered& component : components) {
    const Value spec = spec_of(component, request);
    out << fmt::format("{} ({})\n", component.name, host::spoken(component.interface));
    check_component({registry, component, spec, {}, silent.context, checks});
  }
  return checks.tally();
}

}  // namespace gromlet::conformance
