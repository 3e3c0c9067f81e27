#pragma once

#include "host/plan/mistakes.hpp"
#include "host/plugins/registry.hpp"

namespace gromlet::host {

/// A component with its parameters set and its slots filled. Empty after a mistake.
struct Built {
  std::shared_ptr<const Component> component;
  std::string name;
  std::string interface;
  Value resolved;         ///< {use: name, ...}, with every default filled in.
  GraphParts parts = {};  ///< That it or one of its slots uses.

  explicit operator bool() const { return component != nullptr; }
  template <class Interface>
  const Interface& as() const {
    return dynamic_cast<const Interface&>(*component);
  }
};

GraphParts parts_used_by(std::span<const Built> components);

/// `name` as {use: name}; anything else as it is.
Value as_component_map(const Value& spec);

/// Turns parts of a pipeline into components.
class Builder {
 public:
  Builder(const Registry& registry, Mistakes& mistakes)
      : registry_(registry), mistakes_(mistakes) {}

  /// `given` is a name, or a map with `use`. `host_keys` are the keys that the caller has taken out
  /// of it, for suggestions.
  Built build(const Value& given, const std::vector<std::string>& interfaces,
              const std::vector<std::string>& host_keys = {}) const;

  const Registry& registry() const { return registry_; }
  Mistakes& mistakes() const { return mistakes_; }

 private:
  std::optional<Registered> look_up(const Value& spec,
                                    const std::vector<std::string>& interfaces) const;
  Value set_parameter(const Parameter& parameter, const Value& spec, const std::string& owner,
                      GraphParts& parts) const;
  Value fill_slot(const Parameter& slot, const Value& given, const std::string& owner,
                  GraphParts& parts) const;

  const Registry& registry_;
  Mistakes& mistakes_;
};

/// One component from YAML-like `spec`. Throws InputError with every mistake.
Built build_component(const Registry& registry, const Value& spec,
                      const std::vector<std::string>& interfaces);

}  // namespace gromlet::host
