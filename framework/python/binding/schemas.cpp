#include "schemas.hpp"

#include <gromlet/interfaces/model.hpp>

#include "host/plugins/description.hpp"

namespace gromlet::python {
namespace {

const char* type_name(const Parameter& parameter) {
  switch (parameter.type) {
    case Parameter::Type::kBoolean:
      return "boolean";
    case Parameter::Type::kInteger:
      return "integer";
    case Parameter::Type::kReal:
      return "real";
    case Parameter::Type::kText:
      return parameter.is_path ? "path" : "text";
    case Parameter::Type::kSlot:
      return "slot";
    case Parameter::Type::kAny:
      break;
  }
  return "any";
}

}  // namespace

Value schema_of(const host::Registry& registry, const std::string& name,
                const std::vector<std::string>& interfaces) {
  const host::Registered registered = registry.find(name, interfaces);
  const std::shared_ptr<Component> component = registered.create();
  Schema schema;
  component->declare(schema);
  Value description = host::describe(registered);
  const auto* trainable = dynamic_cast<const Trainable*>(component.get());
  description.set("supervised", trainable != nullptr && trainable->supervised());
  for (Value& described : description.find("parameters")->items()) {
    const Parameter& parameter = *schema.find(described.at("name").text());
    described.set("type", type_name(parameter));
    described.set("choices", parameter.choices);
    described.set("is_list", parameter.is_list);
    described.set("allows_auto", parameter.allows_auto);
  }
  return description;
}

}  // namespace gromlet::python
