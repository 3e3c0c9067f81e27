#include "host/plugins/description.hpp"

#include "host/plan/parameter_check.hpp"

namespace gromlet::host {

Value describe(const Registered& component) {
  const auto instance = component.create();
  Schema schema;
  instance->declare(schema);
  Value parameters = Value::list();
  for (const Parameter& parameter : schema.parameters()) {
    parameters.append(Value::map({{"name", parameter.name},
                                  {"accepts", accepted_values(parameter)},
                                  {"required", parameter.is_required},
                                  {"default", parameter.default_value},
                                  {"help", parameter.help}}));
  }
  return Value::map({{"name", component.name},
                     {"interface", component.interface},
                     {"summary", component.summary},
                     {"library", component.library},
                     {"parameters", parameters}});
}

}  // namespace gromlet::host
