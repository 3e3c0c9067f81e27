#include "host/plan/data_plan.hpp"

#include <algorithm>
#include <filesystem>
#include <gromlet/interfaces/source.hpp>
#include <gromlet/text.hpp>

#include "core/yaml.hpp"
#include "host/plan/parameter_check.hpp"
#include "host/plan/pipeline_keys.hpp"
#include "host/plan/source_choice.hpp"

namespace gromlet::host {
namespace {

const std::vector<std::string> kSource = {Source::kInterface};

Value own_settings_of(const Built& source, const Registry& registry) {
  Schema schema;
  const auto fresh = registry.find(source.name, kSource).create();
  fresh->declare(schema);
  Value settings = Value::map();
  if (schema.find("path") == nullptr) {
    return settings;  // It generates its graphs.
  }
  for (const Parameter& parameter : schema.parameters()) {
    const Value& value = source.resolved.at(parameter.name);
    // An address may hold a password, and must not travel in a model.
    const bool locates = parameter.is_path || parameter.name == "name" || parameter.name == "url";
    // New graphs need not have what was predicted, or what folds were made by.
    if (!locates && parameter.name != "group" &&
        to_flow_yaml(value) != to_flow_yaml(parameter.default_value)) {
      settings.set(parameter.name, value);
    }
  }
  return settings;
}

}  // namespace

Value DataPlan::resolved() const {
  Value value = source.resolved;
  if (limit) {
    value.set("limit", *limit);
  }
  if (stream) {
    value.set("stream", *stream);
  }
  return value;
}

DataPlan plan_data(const Value& given, const Builder& builder) {
  Value spec = as_component_map(given);
  if (given.is_scalar() && !is_generator(given.text(), builder.registry())) {
    spec.set("path", spec.take("use"));
  }

  DataPlan plan;
  DataKeys own;
  const long before = builder.mistakes().count();
  const bool stream_is_given = spec.find("stream") != nullptr;
  std::vector<std::string> own_keys;
  for (const Parameter& parameter : own.schema.parameters()) {
    own_keys.push_back(parameter.name);
    if (spec.find(parameter.name) != nullptr) {
      const Value value = spec.take(parameter.name);
      if (const auto checked = check_parameter(parameter, value, "data", builder.mistakes())) {
        parameter.assign(*checked);
      }
    }
  }
  plan.limit = own.limit;
  plan.checksum = own.checksum;
  plan.stream = stream_is_given ? std::optional(own.stream) : std::nullopt;

  if (spec.find("use") == nullptr) {
    const auto name = choose_source(spec, builder);
    if (!name) {
      return {};
    }
    spec.set("use", *name).where = spec.where;
  }
  plan.source = builder.build(spec, kSource, own_keys);
  if (builder.mistakes().count() > before) {
    return {};
  }
  plan.own_settings = own_settings_of(plan.source, builder.registry());
  return plan;
}

Value data_argument(const std::string& argument) {
  std::error_code error;
  const bool is_name = !std::filesystem::exists(argument, error) &&
                       argument.find_first_of("/.") == std::string::npos;
  return Value::map({{is_name ? "name" : "path", argument}});
}

}  // namespace gromlet::host
