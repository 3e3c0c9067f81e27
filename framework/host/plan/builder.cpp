#include "host/plan/builder.hpp"

#include <fmt/core.h>

#include <gromlet/text.hpp>

#include "core/failure.hpp"
#include "host/plan/parameter_check.hpp"
#include "host/plan/part_plan.hpp"

namespace gromlet::host {
namespace {

bool is_none(const Value& value) {
  return value.is_null() || (value.is_text() && value.text() == "none");
}

/// A default has no place of its own, so its mistakes are shown at the component that has it.
Value placed_at(Value value, const Location& where) {
  value.where = where;
  for (Value::Member& member : value.members()) {
    member = {member.key, placed_at(member.value, where), where};
  }
  return value;
}

std::vector<Objection> objections_of(const Component& component, const Registered& registered,
                                     const Location& where) {
  std::vector<Objection> objections;
  try {
    component.validate(objections);
  } catch (const InputError& error) {
    objections.push_back({"", error.what()});
  } catch (...) {
    throw std::runtime_error(where.prefix(
        fmt::format("{} failed in validate(): {}", registered.title(), current_message())));
  }
  return objections;
}

/// " with the transport solver 'mine'", for each slot that is filled.
std::string introduction_of_slots(const Schema& schema, const Value& resolved) {
  std::vector<std::string> parts;
  for (const Parameter& slot : schema.parameters()) {
    const Value* name = resolved.at(slot.name).find("use");
    if (slot.type == Parameter::Type::kSlot && name != nullptr) {
      parts.push_back(fmt::format("the {} {}", spoken(slot.interface), in_quotes(name->text())));
    }
  }
  return parts.empty() ? "" : " with " + join(parts, " and ");
}

}  // namespace

GraphParts parts_used_by(std::span<const Built> components) {
  GraphParts used;
  for (const Built& component : components) {
    used = used | component.parts;
  }
  return used;
}

Value as_component_map(const Value& spec) {
  if (!spec.is_scalar()) {
    return spec;
  }
  Value map = Value::map({{"use", spec, spec.where}});
  map.where = spec.where;
  return map;
}

std::optional<Registered> Builder::look_up(const Value& spec,
                                           const std::vector<std::string>& interfaces) const {
  const Value* name = spec.find("use");
  if (name == nullptr || !name->is_scalar()) {
    mistakes_.add(spec.where,
                  fmt::format("expected a name, or a map with 'use: NAME', but found {}; "
                              "choose from {}",
                              spec.brief(), join(registry_.names(interfaces))));
    return std::nullopt;
  }
  try {
    return registry_.find(name->text(), interfaces);
  } catch (const InputError& error) {
    mistakes_.add(name->where, error.what());
    return std::nullopt;
  }
}

Value Builder::fill_slot(const Parameter& slot, const Value& given, const std::string& owner,
                         GraphParts& parts) const {
  if (is_none(slot.default_value) && is_none(given)) {
    return "none";
  }
  Value spec = as_component_map(given);
  // Naming the default component, or none, keeps the parameters that the slot gives it.
  const Value fallback = as_component_map(slot.default_value);
  const Value* name = spec.find("use");
  if (spec.is_map() && !is_none(slot.default_value) &&
      (name == nullptr || name->brief() == fallback.at("use").brief())) {
    for (const Value::Member& member : fallback.members()) {
      if (spec.find(member.key) == nullptr) {
        spec.set(member.key, placed_at(member.value, given.where));
      }
    }
  }
  const Built built = build(spec, {slot.interface});
  if (built && !slot.fill(built.component)) {
    mistakes_.add(given.where, fmt::format("{} cannot be the {} of {}, which asks for this: {}",
                                           built.name, in_quotes(slot.name), owner, slot.help));
  }
  parts = parts | built.parts;
  return built.resolved;
}

Value Builder::set_parameter(const Parameter& parameter, const Value& spec,
                             const std::string& owner, GraphParts& parts) const {
  const Value* given = spec.find(parameter.name);
  if (parameter.type == Parameter::Type::kSlot) {
    return fill_slot(parameter,
                     given != nullptr ? *given : placed_at(parameter.default_value, spec.where),
                     owner, parts);
  }
  if (parameter.methods != nullptr) {
    return plan_parts(given != nullptr ? *given : parameter.default_value, *this,
                      *parameter.methods, parts);
  }
  if (given == nullptr) {
    if (parameter.is_required) {
      mistakes_.add(spec.where, fmt::format("{} needs {}: {}", owner, in_quotes(parameter.name),
                                            parameter.help));
    }
    return parameter.default_value;
  }
  const std::optional<Value> checked = check_parameter(parameter, *given, owner, mistakes_);
  if (checked) {
    parameter.assign(*checked);
  }
  return checked.value_or(Value());
}

Built Builder::build(const Value& given, const std::vector<std::string>& interfaces,
                     const std::vector<std::string>& host_keys) const {
  Value spec = as_component_map(given);
  const std::optional<Registered> registered = look_up(spec, interfaces);
  if (!registered) {
    return {};
  }
  spec.take("use");
  const std::shared_ptr<Component> component = registered->create();
  Schema schema;
  component->declare(schema);

  const long before = mistakes_.count();
  Value resolved = Value::map({{"use", registered->name}});
  resolved.where = spec.where;
  std::vector<std::string> known = host_keys;
  GraphParts slot_parts;
  for (const Parameter& parameter : schema.parameters()) {
    resolved.set(parameter.name, set_parameter(parameter, spec, registered->name, slot_parts));
    known.push_back(parameter.name);
  }
  if (mistakes_.count() == before) {
    for (const Objection& objection : objections_of(*component, *registered, spec.where)) {
      const Value* culprit = spec.find(objection.parameter);
      mistakes_.add(culprit != nullptr ? culprit->where : spec.where,
                    registered->name + ": " + objection.reason);
    }
  }
  mistakes_.check_keys(spec, known, registered->name + " has no parameter");
  if (mistakes_.count() > before) {
    return {};
  }
  component->introduce_as(registered->title(), introduction_of_slots(schema, resolved));
  return {component, registered->name, registered->interface, resolved,
          component->parts_used() | slot_parts};
}

Built build_component(const Registry& registry, const Value& spec,
                      const std::vector<std::string>& interfaces) {
  Mistakes mistakes;
  Built built = Builder(registry, mistakes).build(spec, interfaces);
  mistakes.throw_if_any();
  return built;
}

}  // namespace gromlet::host
