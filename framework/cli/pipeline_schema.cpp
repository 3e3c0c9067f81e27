// The JSON Schema of pipelines. Each kind of value is defined once and referred to by name, since
// {sweep: [...]} and {tune: [...]} must refer back to it.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <gromlet/interfaces/executor.hpp>
#include <gromlet/interfaces/feature_step.hpp>
#include <gromlet/interfaces/source.hpp>
#include <gromlet/interfaces/task.hpp>

#include "core/yaml.hpp"
#include "generated.hpp"
#include "host/plan/builder.hpp"
#include "host/plan/method_plan.hpp"
#include "host/plan/parameter_check.hpp"
#include "host/plan/pipeline_keys.hpp"

namespace gromlet::cli {
namespace {

using Values = std::vector<Value>;

Value rule(const std::string& yaml) { return parse_yaml(yaml, ""); }
Value having(const char* key) { return Value::map({{"required", Values{key}}}); }

Value branch(const Value& condition, const Value& then, const Value& otherwise) {
  return Value::map({{"if", condition}, {"then", then}, {"else", otherwise}});
}

Value explained(Value schema, const std::string& help) {
  schema.set("description", help);
  return schema;
}

Value closed_map(const Value& properties) {
  return Value::map(
      {{"type", "object"}, {"properties", properties}, {"additionalProperties", false}});
}

Value one_or_list(const Value& one, const Value& item) {
  return branch(rule("{type: array}"), Value::map({{"items", item}}), one);
}

/// Safe in a URI and in a JSON pointer, and different for different words.
std::string definition_name(std::string_view words) {
  std::string name;
  for (const unsigned char letter : words) {
    const bool is_plain =
        std::isalnum(letter) != 0 || letter == '-' || letter == '.' || letter == ',';
    name += is_plain        ? std::string(1, letter)
            : letter == ' ' ? "_"
                            : fmt::format("+{:02x}", letter);
  }
  return name;
}

Value number_schema(const Parameter& parameter) {
  Value schema =
      Value::map({{"type", parameter.type == Parameter::Type::kInteger ? "integer" : "number"}});
  if (const auto& bound = parameter.lower) {
    schema.set(bound->inclusive ? "minimum" : "exclusiveMinimum", bound->value);
  }
  if (const auto& bound = parameter.upper) {
    schema.set(bound->inclusive ? "maximum" : "exclusiveMaximum", bound->value);
  }
  return parameter.allows_auto ? Value::map({{"anyOf", Values{schema, rule("{const: auto}")}}})
                               : schema;
}

Value scalar_schema(const Parameter& parameter) {
  if (parameter.type == Parameter::Type::kBoolean) {
    return rule("{type: boolean}");
  }
  if (parameter.type != Parameter::Type::kText) {
    return number_schema(parameter);
  }
  Values choices;
  for (const std::string& choice : parameter.choices) {
    choices.emplace_back(choice);
    if (const Value unquoted = Value::scalar(choice); !unquoted.is_text()) {
      choices.push_back(unquoted);
    }
  }
  return choices.empty() ? rule("{type: [string, number, boolean]}")
                         : Value::map({{"enum", choices}});
}

Values required_names(const Schema& schema) {
  Values names;
  for (const Parameter& parameter : schema.parameters()) {
    if (parameter.is_required) {
      names.emplace_back(parameter.name);
    }
  }
  return names;
}

/// A place for a component in a pipeline.
struct Role {
  std::string name;
  std::vector<std::string> interfaces;
  Value host_keys = Value::map();  ///< What the host reads there, beside the parameters.
};

class SchemaWriter {
 public:
  explicit SchemaWriter(const host::Registry& registry) : registry_(registry) {}

  Value pipeline() {
    const host::PipelineKeys declared;
    Value keys = properties(declared.schema);
    const Value sections =
        Value::map({{"data", data()},
                    {"features", features()},
                    {"methods", methods()},
                    {"tasks", tasks()},
                    {"executor", component({"executor", {Executor::kInterface}}, having("use"))},
                    {"versions", Value::map()}});
    for (const Value::Member& part : sections.members()) {
      keys.set(part.key, explained(part.value, declared.schema.find(part.key)->help));
    }

    Value schema = Value::map({{"$schema", "http://json-schema.org/draft-07/schema#"},
                               {"$comment", "Written by 'gromlet schema'."},
                               {"title", "Gromlet pipeline"},
                               {"required", required_names(declared.schema)}});
    const Value map = closed_map(keys);
    schema.members().insert(schema.members().end(), map.members().begin(), map.members().end());
    std::ranges::sort(definitions_.members(), {}, &Value::Member::key);
    schema.set("definitions", definitions_);
    return schema;
  }

 private:
  /// A reference to a definition. `make` gets the reference too, and runs only the first time.
  Value define(const std::string& words, const std::function<Value(const Value&)>& make) {
    const std::string name = definition_name(words);
    Value reference = Value::map({{"$ref", "#/definitions/" + name}});
    if (definitions_.find(name) == nullptr) {
      definitions_.set(name, true);  // Slots may lead back here.
      definitions_.set(name, make(reference));
    }
    return reference;
  }

  /// The same for a value in whose place a sweep or a tune may stand.
  Value varied(const std::string& words, const std::function<Value()>& make) {
    const Value variation = define("variation", [](const Value&) {
      return rule("{type: object, anyOf: [{required: [sweep]}, {required: [tune]}]}");
    });
    return define(words, [&](const Value& itself) {
      const Value choices = Value::map({{"type", "array"}, {"minItems", 1}, {"items", itself}});
      return branch(variation,
                    Value::map({{"maxProperties", 1}, {"additionalProperties", choices}}), make());
    });
  }

  Value values_of(const Parameter& parameter) {
    if (parameter.type == Parameter::Type::kSlot) {
      return slot(parameter);
    }
    if (parameter.methods != nullptr) {
      return parts();
    }
    if (parameter.type == Parameter::Type::kAny) {
      return Value::map();
    }
    return varied(host::accepted_values(parameter), [&] {
      if (!parameter.is_list) {
        return scalar_schema(parameter);
      }
      Parameter item = parameter;
      item.is_list = false;
      return one_or_list(scalar_schema(item), values_of(item));
    });
  }

  Value properties(const Schema& schema) {
    Value keys = Value::map();
    for (const Parameter& parameter : schema.parameters()) {
      Value& key = keys.set(parameter.name, explained(values_of(parameter), parameter.help));
      if (!parameter.is_required) {
        key.set("default", parameter.default_value);
      }
    }
    return keys;
  }

  Value parameters_of(const host::Registered& component, const Role& role) {
    return define(role.name + "." + component.name, [&](const Value&) {
      const auto instance = component.create();
      Schema schema;
      instance->declare(schema);
      Value keys = properties(schema);
      keys.set("use", Value::map({{"description", component.summary}}));
      keys.members().insert(keys.members().end(), role.host_keys.members().begin(),
                            role.host_keys.members().end());
      Value map = closed_map(keys);
      if (const Values required = required_names(schema); !required.empty()) {
        map.set("required", required);
      }
      return map;
    });
  }

  Value names_of(const Role& role) {
    return varied("name of " + role.name, [&] {
      std::vector<std::string> names = registry_.names(role.interfaces);
      return names.empty() ? Value(false) : Value::map({{"enum", names}});
    });
  }

  /// A map whose `use` says which parameters it may have; `without_use` holds if it has none.
  Value component_map(const Role& role, const Value& without_use) {
    const Value by_use = define("map of " + role.name, [&](const Value&) {
      Values cases = {Value::map({{"properties", Value::map({{"use", names_of(role)}})}})};
      for (const std::string& interface : role.interfaces) {
        for (const host::Registered& each : registry_.of(interface)) {
          const Value named = Value::map({{"use", Value::map({{"const", each.name}})}});
          cases.push_back(Value::map(
              {{"if", Value::map({{"properties", named}})}, {"then", parameters_of(each, role)}}));
        }
      }
      return Value::map({{"allOf", cases}});
    });
    return branch(having("use"), by_use, without_use);
  }

  Value component(const Role& role, const Value& without_use) {
    return branch(rule("{type: object}"), component_map(role, without_use), names_of(role));
  }

  Value slot(const Parameter& parameter) {
    const Role role{parameter.interface, {parameter.interface}};
    const Value fallback = host::as_component_map(parameter.default_value);
    const std::string name = fallback.is_map() ? fallback.at("use").text() : "none";
    return varied(fmt::format("{} by default {}", role.name, name), [&] {
      Value without_use = having("use");
      for (const host::Registered& each : registry_.of(parameter.interface)) {
        without_use = each.name == name ? parameters_of(each, role) : without_use;
      }
      const Value filled = component(role, without_use);
      return name == "none" ? Value::map({{"anyOf", Values{rule("{enum: [none, null]}"), filled}}})
                            : filled;
    });
  }

  Value data() {
    const Role role{"data", {Source::kInterface}, properties(host::DataKeys().schema)};
    return varied("data", [&] {
      // Without `use`, the files decide, so any source's parameters will do.
      Values sources;
      for (const host::Registered& source : registry_.of(Source::kInterface)) {
        sources.push_back(parameters_of(source, role));
      }
      const Value found = Value::map(
          {{"allOf", Values{Value::map({{"anyOf", Values{having("path"), having("name")}}}),
                            Value::map({{"anyOf", sources}})}}});
      return branch(rule("{type: object}"), component_map(role, found),
                    rule("{type: [string, number]}"));
    });
  }

  Value features() {
    const Value step = varied("feature step", [&] {
      return component({"features", {FeatureStep::kInterface}}, having("use"));
    });
    return explained(varied("feature steps", [&] { return one_or_list(step, step); }),
                     host::PipelineKeys::kFeaturesHelp);
  }

  Value parts() {
    return varied("parts", [&] {
      double weight = 1;
      Schema own;
      own.parameter("weight", weight, "The part's weight.").at_least(0);
      Role role{"part", host::method_interfaces(registry_), properties(own)};
      role.host_keys.set("features", features());
      const Value part = varied("part", [&] { return component(role, having("use")); });
      return one_or_list(part, part);
    });
  }

  Value methods() {
    std::string model;
    Schema own;
    host::declare_model_key(own, model);
    Role role{"method", host::method_interfaces(registry_), properties(own)};
    role.host_keys.set("features", features());
    const Value unnamed = Value::map({{"anyOf", Values{having("use"), having("model")}}});
    Value schema =
        rule("{type: object, minProperties: 1, propertyNames: {not: {enum: [use, sweep, tune]}}}");
    schema.set("additionalProperties", varied("method", [&] { return component(role, unnamed); }));
    return schema;
  }

  Value tasks() {
    std::vector<std::string> names;
    Schema own;
    host::declare_methods_key(own, names);
    const Value task = varied("task", [&] {
      return component({"task", {Task::kInterface}, properties(own)}, having("use"));
    });
    Value schema = one_or_list(task, task);
    schema.set("minItems", 1);
    return schema;
  }

  const host::Registry& registry_;
  Value definitions_ = Value::map();
};

}  // namespace

Value pipeline_schema(const host::Registry& registry) { return SchemaWriter(registry).pipeline(); }

}  // namespace gromlet::cli
