#pragma once

// The entry point of a plugin. Include it in each file that uses GROMLET_COMPONENT.

#include <gromlet/abi.hpp>
#include <gromlet/component.hpp>

namespace gromlet::detail {

[[gnu::visibility("hidden")]] inline PluginEntry plugin_entry = {GROMLET_ABI_VERSION,
                                                                 GROMLET_BUILD_ABI, nullptr};

template <class Class>
class [[gnu::visibility("hidden")]] Registration {
 public:
  Registration(const char* name, const char* summary) noexcept
      : entry_{Class::kInterface, name, summary, &create, plugin_entry.components} {
    plugin_entry.components = &entry_;
  }

 private:
  static Component* create() { return new Class(); }

  ComponentEntry entry_;
};

}  // namespace gromlet::detail

extern "C" [[gnu::used, gnu::visibility("default")]] inline const gromlet::PluginEntry*
gromlet_plugin() {
  return &gromlet::detail::plugin_entry;
}

/// Offers `Class` to pipelines under `name`. `summary` is one line of help.
#define GROMLET_COMPONENT(Class, name, summary) \
  static const ::gromlet::detail::Registration<Class> kRegistered##Class(name, summary)
