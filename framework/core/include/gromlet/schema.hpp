#pragma once

#include <functional>
#include <gromlet/value.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace gromlet {

class Component;
struct MethodParts;  // In <gromlet/method_part.hpp>.

/// A place for another component, which the host fills from the pipeline.
template <class Interface>
using Slot = std::shared_ptr<const Interface>;

/// One declared parameter. The chained calls narrow what it accepts.
struct Parameter {
  enum class Type { kBoolean, kInteger, kReal, kText, kAny, kSlot };
  struct Bound {
    double value = 0;
    bool inclusive = true;
  };

  Parameter& at_least(double bound);
  Parameter& above(double bound);
  Parameter& at_most(double bound);
  Parameter& below(double bound);
  Parameter& one_of(std::vector<std::string> words);
  /// A file or folder that must exist, relative to the pipeline file.
  Parameter& path();
  Parameter& required();
  /// For a base class: a subclass may declare the same name, and this parameter then goes.
  Parameter& overridable();

  std::string name;
  std::string help;
  Type type = Type::kAny;
  Value default_value;
  bool is_list = false;      ///< A single value counts as a list of one.
  bool allows_auto = false;  ///< `auto` leaves the choice to the component.
  bool is_path = false;
  bool is_required = false;
  std::optional<Bound> lower;
  std::optional<Bound> upper;
  std::vector<std::string> choices;
  std::string interface;  ///< Of a slot.

  std::function<void(const Value&)> assign;
  /// False if the component is of the slot's interface but lacks what the slot needs of it.
  std::function<bool(const std::shared_ptr<const Component>&)> fill;
  bool is_overridable = false;
  bool is_long = false;            ///< A whole number that need not fit an int.
  MethodParts* methods = nullptr;  ///< Set for a list of methods, which the host builds.
};

/// Ties parameter names to a component's members. A member's initial value is the default.
class Schema {
 public:
  Parameter& parameter(const char* name, bool& member, const char* help);
  Parameter& parameter(const char* name, int& member, const char* help);
  /// Give it bounds within ±2^53, which a double holds exactly.
  Parameter& parameter(const char* name, long& member, const char* help);
  Parameter& parameter(const char* name, double& member, const char* help);
  Parameter& parameter(const char* name, std::string& member, const char* help);
  /// Empty stands for `auto`.
  Parameter& parameter(const char* name, std::optional<int>& member, const char* help);
  Parameter& parameter(const char* name, std::optional<double>& member, const char* help);
  Parameter& parameter(const char* name, std::vector<int>& member, const char* help);
  Parameter& parameter(const char* name, std::vector<double>& member, const char* help);
  Parameter& parameter(const char* name, std::vector<std::string>& member, const char* help);
  /// Any YAML, for the component to check in validate().
  Parameter& parameter(const char* name, Value& member, const char* help);

  /// `fallback` is the component to use by default, as YAML. "none" makes the slot optional.
  template <class Interface>
  Parameter& slot(const char* name, Slot<Interface>& member, const char* fallback,
                  const char* help) {
    Parameter& added = add_slot(name, Interface::kInterface, fallback, help);
    added.fill = [&member](const std::shared_ptr<const Component>& component) {
      member = std::dynamic_pointer_cast<const Interface>(component);
      return member != nullptr;
    };
    return added;
  }

  /// A list of methods, each with its own `features` and `weight`.
  Parameter& methods(const char* name, MethodParts& member, const char* help);

  const std::vector<Parameter>& parameters() const { return parameters_; }
  const Parameter* find(std::string_view name) const;

 private:
  Parameter& add(const char* name, Parameter::Type type, Value fallback, const char* help);
  Parameter& add_slot(const char* name, const char* interface, const char* fallback,
                      const char* help);

  std::vector<Parameter> parameters_;
};

/// A fault in a combination of parameters, reported at the place of `parameter`.
struct Objection {
  std::string parameter;
  std::string reason;
};

}  // namespace gromlet
