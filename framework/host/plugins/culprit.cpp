#include "host/plugins/culprit.hpp"

#include <cxxabi.h>
#include <fmt/core.h>

#include <algorithm>
#include <boost/core/demangle.hpp>
#include <gromlet/text.hpp>
#include <map>
#include <mutex>

#include "host/plugins/throw_site.hpp"

namespace gromlet::host {
namespace {

/// Its message names the culprit already.
class NamedFailure final : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Suspect {
  Registered component;
  const void* library = nullptr;
  bool built = false;
};

/// By factory. Plugins are never unloaded, so this outlives any one registry.
struct Suspects {
  std::mutex mutex;
  std::map<Component* (*)(), Suspect> all;
};

Suspects& suspects() {
  static Suspects known;
  return known;
}

bool uses_component(const Value& tree, const std::string& name) {
  const auto uses = [&](const Value& part) { return uses_component(part, name); };
  const Value* own = tree.find("use");
  return (own != nullptr && own->is_scalar() && own->text() == name) ||
         std::ranges::any_of(tree.items(), uses) ||
         std::ranges::any_of(tree.members(), uses, &Value::Member::value);
}

void narrow(std::vector<Suspect>& found, const std::function<bool(const Suspect&)>& is_likely) {
  if (std::ranges::any_of(found, is_likely)) {
    std::erase_if(found, std::not_fn(is_likely));
  }
}

/// The components of the innermost plugin on the stack of the current exception.
std::vector<Suspect> current_suspects(const Value& in_use) {
  const std::vector<const void*> libraries = libraries_at_throw(std::current_exception());
  const std::lock_guard lock(suspects().mutex);
  std::vector<Suspect> found;
  for (auto library = libraries.begin(); found.empty() && library != libraries.end(); ++library) {
    for (const auto& [factory, suspect] : suspects().all) {
      if (suspect.library == *library) {
        found.push_back(suspect);
      }
    }
  }
  narrow(found, [&](const Suspect& each) { return uses_component(in_use, each.component.name); });
  narrow(found, &Suspect::built);
  return found;
}

std::string spoken_suspects(const std::vector<Suspect>& found) {
  std::vector<std::string> names(found.size());
  std::ranges::transform(found, names.begin(),
                         [](const Suspect& each) { return title_of(each.component); });
  std::ranges::sort(names);
  return join(names, " or ");
}

}  // namespace

std::string title_of(const Registered& component) {
  return fmt::format("the {} {}", spoken(component.interface), in_quotes(component.name));
}

void note_offered(const Registered& component) {
  const void* library = library_at(reinterpret_cast<const void*>(component.factory));
  // The host is on every stack, so its own components cannot be told by it.
  if (library != library_at(reinterpret_cast<const void*>(&suspects))) {
    const std::lock_guard lock(suspects().mutex);
    suspects().all.try_emplace(component.factory, Suspect{component, library});
  }
}

void note_built(const Registered& component) {
  const std::lock_guard lock(suspects().mutex);
  if (const auto found = suspects().all.find(component.factory); found != suspects().all.end()) {
    found->second.built = true;
  }
}

std::string current_message() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return "out of memory";
  } catch (const std::exception& error) {
    return error.what();
  } catch (const std::string& text) {
    return text;
  } catch (const char* text) {
    return text != nullptr ? text : "";
  } catch (...) {
    const std::type_info* type = abi::__cxa_current_exception_type();
    return fmt::format("an exception of type {}, which is no std::exception",
                       in_quotes(type != nullptr ? boost::core::demangle(type->name()) : "?"));
  }
}

std::string current_failure(const Value& in_use) {
  try {
    throw;
  } catch (const NamedFailure& named) {
    return named.what();
  } catch (const Interrupted& stop) {
    return stop.what();
  } catch (...) {
    const std::vector<Suspect> found = current_suspects(in_use);
    return (found.empty() ? "" : spoken_suspects(found) + " failed: ") + current_message();
  }
}

void rethrow_with_culprit(const std::string& lead, const Value& in_use) {
  try {
    throw;
  } catch (const Interrupted&) {
    throw;
  } catch (const InputError& error) {
    const std::vector<Suspect> found = current_suspects(in_use);
    const bool is_named = std::ranges::all_of(found, [&](const Suspect& each) {
      const std::string& name = each.component.name;
      return lead.starts_with(name + " ") || lead.find("(" + name + ")") != lead.npos;
    });
    throw InputError(lead + error.what() +
                     (is_named ? "" : fmt::format(" (from {})", spoken_suspects(found))));
  } catch (...) {
    throw NamedFailure(lead + current_failure(in_use));
  }
}

}  // namespace gromlet::host
