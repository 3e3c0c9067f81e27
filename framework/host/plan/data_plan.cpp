#include "host/plan/data_plan.hpp"

#include <algorithm>
#include <filesystem>
#include <gromlet/interfaces/source.hpp>
#include <gromlet/text.hpp>

#include "core/failure.hpp"
#include "core/yaml.hpp"
#include "host/plan/parameter_check.hpp"
#include "host/plan/pipeline_keys.hpp"

namespace gromlet::host {
namespace {

const std::vector<std::string> kSource = {Source::kInterface};

/// The source with the highest score above 0.
std::optional<std::string> best_source(const Registry& registry,
                                       const std::function<int(const Source&)>& score) {
  std::optional<std::string> best;
  int highest = 0;
  for (const Registered& candidate : registry.of(Source::kInterface)) {
    if (const int scored = score(dynamic_cast<const Source&>(*candidate.create()));
        scored > highest) {
      highest = scored;
      best = candidate.name;
    }
  }
  return best;
}

std::vector<std::string> sources_with_paths(const Registry& registry) {
  std::vector<std::string> names;
  for (const Registered& candidate : registry.of(Source::kInterface)) {
    Schema schema;
    const auto source = candidate.create();
    source->declare(schema);
    if (schema.find("path") != nullptr) {
      names.push_back(candidate.name);
    }
  }
  return names;
}

std::optional<std::string> source_for_path(const Value& given, const Builder& builder) {
  std::string path;
  Schema schema;
  const Parameter& parameter = schema.parameter("path", path, "").path();
  const auto checked = check_parameter(parameter, given, "data", builder.mistakes());
  if (!checked) {
    return std::nullopt;
  }
  parameter.assign(*checked);
  std::string failures;
  const auto claim = [&](const Source& source) {
    try {
      return source.claims(path);
    } catch (const InputError&) {
      throw;
    } catch (...) {  // A faulty source must not keep the others from reading.
      failures += "\n  note: " + source.title() + " failed: " + current_message();
      return 0;
    }
  };
  std::optional<std::string> name;
  try {
    name = best_source(builder.registry(), claim);
  } catch (const InputError& unreadable) {
    builder.mistakes().add(given.where, unreadable.what());
    return std::nullopt;
  }
  if (!name) {
    builder.mistakes().add(given.where, "no source recognises " + path +
                                            "; if it holds graphs, name its format with 'use' (" +
                                            join(sources_with_paths(builder.registry())) + ")" +
                                            failures);
  }
  return name;
}

std::optional<std::string> choose_source(const Value& spec, const Builder& builder) {
  if (const Value* path = spec.find("path")) {
    return source_for_path(*path, builder);
  }
  std::optional<std::string> name;
  if (spec.find("name") != nullptr) {
    name = best_source(builder.registry(), [](auto& each) { return each.finds_by_name() ? 1 : 0; });
  }
  if (!name) {
    builder.mistakes().add(spec.where,
                           "data must be {path: ...}, {name: ...} or {use: SOURCE, ...}, "
                           "not " +
                               spec.brief());
  }
  return name;
}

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
    if (!locates && to_flow_yaml(value) != to_flow_yaml(parameter.default_value)) {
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
  if (given.is_scalar() &&
      std::ranges::count(builder.registry().names(kSource), given.text()) == 0) {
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
