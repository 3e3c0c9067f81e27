#include "host/plugins/registry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <gromlet/interfaces/distance.hpp>
#include <gromlet/interfaces/model.hpp>
#include <gromlet/text.hpp>

#include "core/failure.hpp"
#include "host/exec/runtime.hpp"
#include "host/plugins/loader.hpp"

namespace gromlet::host {
namespace {

namespace fs = std::filesystem;

Registry::ScriptLoader script_loader = nullptr;

std::string clash(const Registered& first, const Registered& second) {
  return fmt::format(
      "two components are named {}: the {} in {} and the {} in {}; rename or remove one",
      in_quotes(first.name), spoken(first.interface), first.library, spoken(second.interface),
      second.library);
}

std::string spoken_alternatives(std::span<const std::string> interfaces) {
  std::vector<std::string> words;
  std::ranges::transform(interfaces, std::back_inserter(words), spoken);
  return join(words, " or ");
}

}  // namespace

const std::vector<std::string>& interface_names() {
  static const std::vector<std::string> kNames = {
      "source",          "writer",     "features",          "transport-solver",
      "coupling-solver", "distance",   "generation-kernel", "atom-solver",
      "regularizer",     "dictionary", "node-kernel",       "graph-kernel",
      "graph-embedding", "task",       "executor"};
  return kNames;
}

std::string spoken(std::string interface) {
  std::ranges::replace(interface, '-', ' ');
  return interface == "features" ? "feature step" : interface;
}

std::string Registered::title() const { return "the " + spoken(interface) + " " + in_quotes(name); }

std::shared_ptr<Component> Registered::create() const {
  std::shared_ptr<Component> component(factory());
  component->introduce_as(title());
  return component;
}

Registry::Registry() {
  add(threads_executor(), "the host");
  add_folder(installed_plugin_folder());
  const char* variable = std::getenv("GROMLET_PLUGIN_PATH");
  for (std::string_view rest = variable != nullptr ? variable : ""; !rest.empty();) {
    const std::size_t colon = std::min(rest.find(':'), rest.size());
    if (colon > 0) {  // Elsewhere an empty entry means the working folder, which we never search.
      add_folder(std::string(rest.substr(0, colon)));
    }
    rest.remove_prefix(std::min(colon + 1, rest.size()));
  }
}

void Registry::add_folder(const std::string& folder) {
  std::error_code error;
  std::set<std::string> files;
  if (fs::is_regular_file(folder, error) && (folder.ends_with(".py") || folder.ends_with(".so"))) {
    files.insert(folder);
  } else {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
      if (entry.path().extension() == ".so") {
        files.insert(entry.path().string());
      }
    }
  }
  if (error) {
    problems_.push_back(
        fmt::format("{}: cannot list this plugin folder: {}", folder, error.message()));
  }
  for (const std::string& file : files) {
    try {
      add_library(file);
    } catch (const InputError& problem) {
      if (std::ranges::count(problems_, problem.what()) == 0) {
        problems_.emplace_back(problem.what());
      }
    }
  }
}

void Registry::add_library(const std::string& file) {
  std::error_code error;
  const std::string path = fs::canonical(file, error).string();
  if (error) {
    throw InputError({file}, "cannot be opened: " + error.message());
  }
  if (loaded_.contains(path)) {
    return;
  }
  if (!path.ends_with(".py")) {
    for (const auto* entry = load_plugin(path).components; entry != nullptr; entry = entry->next) {
      add(*entry, path);
    }
  } else if (script_loader != nullptr) {
    script_loader(*this, path);
  } else {
    throw InputError({file},
                     "a plugin in Python needs the gromlet command that pip installs; run 'pip "
                     "install' on Gromlet, and then 'python -m gromlet ...'");
  }
  loaded_.insert(path);
}

void Registry::load_scripts_with(ScriptLoader loader) { script_loader = loader; }

void Registry::add(const ComponentEntry& entry, const std::string& library) {
  add({entry.interface, entry.name, entry.summary, library, entry.create});
}

void Registry::add(Registered added) {
  const std::string& library = added.library;
  std::erase_if(components_, [&](const Registered& other) {
    return library.ends_with(".py") && other.library == library && other.name == added.name &&
           other.interface == added.interface;
  });
  try {
    // Tried once here, so that those who ask every source or step need not fear it.
    Schema schema;
    const std::shared_ptr<Component> component = added.create();
    component->declare(schema);
    added.yields_its_name = component->yields_its_name();
    added.is_method = is<Distance>(*component) || is<Trainable>(*component);
  } catch (...) {
    problems_.push_back(fmt::format("{}: {} failed in its constructor or declare(): {}", library,
                                    added.title(), current_message()));
    broken_.push_back(added);
    return;
  }
  const auto is_namesake = [&](const Registered& other) {
    return other.name == added.name && other.yields_its_name != added.yields_its_name &&
           (other.interface == added.interface || (other.is_method && added.is_method));
  };
  if (added.yields_its_name && std::ranges::any_of(components_, is_namesake)) {
    return;
  }
  std::erase_if(components_, is_namesake);
  const auto key = [](const Registered& component) {
    return std::pair(std::ranges::find(interface_names(), component.interface), component.name);
  };
  const auto place = std::ranges::lower_bound(components_, key(added), {}, key);
  if (place != components_.end() && key(*place) == key(added)) {
    problems_.push_back(clash(*place, added));
  }
  components_.insert(place, added);
}

std::vector<Registered> Registry::of(std::string_view interface) const {
  std::vector<Registered> found;
  std::ranges::copy_if(components_, std::back_inserter(found),
                       [&](const Registered& each) { return each.interface == interface; });
  return found;
}

std::vector<std::string> Registry::names(std::span<const std::string> interfaces) const {
  std::vector<std::string> found;
  for (const std::string& interface : interfaces) {
    for (const Registered& component : of(interface)) {
      found.push_back(component.name);
    }
  }
  return found;
}

Registered Registry::find(const std::string& name, std::span<const std::string> interfaces) const {
  std::vector<Registered> fitting;
  std::vector<std::string> other_interfaces;
  for (const Registered& component : components_) {
    if (component.name != name) {
      continue;
    }
    if (std::ranges::find(interfaces, component.interface) != interfaces.end()) {
      fitting.push_back(component);
    } else {
      other_interfaces.push_back(component.interface);
    }
  }
  if (fitting.size() == 1) {
    return fitting.front();
  }
  if (fitting.size() > 1) {
    throw InputError(clash(fitting[0], fitting[1]));
  }
  const std::string wanted = spoken_alternatives(interfaces);
  if (!other_interfaces.empty()) {
    throw InputError(fmt::format("the {} {} cannot serve as the {} here; choose from {}",
                                 spoken_alternatives(other_interfaces), in_quotes(name), wanted,
                                 join(names(interfaces))));
  }
  std::string message = fmt::format("there is no {} named {}{}", wanted, in_quotes(name),
                                    suggestion(name, names(interfaces)));
  if (!message.ends_with('?')) {
    message += ", or add its plugin's folder to 'plugins' or GROMLET_PLUGIN_PATH";
  }
  for (const std::string& problem : problems_) {
    message += "\n  note: " + problem;
  }
  throw InputError(message);
}

}  // namespace gromlet::host
