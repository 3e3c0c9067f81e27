#include "host/plan/method_plan.hpp"

#include <algorithm>

#include "host/data/feature_chain.hpp"
#include "host/plan/parameter_check.hpp"
#include "host/plan/pipeline_keys.hpp"

namespace gromlet::host {
namespace {

/// Adds the saved parameters that `spec` does not set and its component has.
void inherit_parameters(Value& spec, const Value& saved, const Registry& registry) {
  if (spec.find("use") == nullptr) {
    spec.set("use", saved.at("use"));
  }
  const auto component = registry.find(spec.at("use").text(), method_interfaces(registry)).create();
  Schema schema;
  component->declare(schema);
  for (const Value::Member& member : saved.members()) {
    if (spec.find(member.key) == nullptr && schema.find(member.key) != nullptr) {
      spec.set(member.key, member.value);
    }
  }
}

void start_from_model(MethodPlan& plan, Value& spec, const Builder& builder) {
  const Value given = spec.take("model");
  Schema own;
  const Parameter& parameter = declare_model_key(own, plan.saved_path);
  const auto path = check_parameter(parameter, given, "the method", builder.mistakes());
  if (!path) {
    return;
  }
  parameter.assign(*path);
  try {
    plan.saved = std::make_shared<ModelFile>(read_model_file(plan.saved_path));
    if (!plan.saved->task.is_null()) {
      throw InputError(
          {plan.saved_path},
          "a predictor is for 'gromlet apply'; the task 'fit' writes models to start from");
    }
    inherit_parameters(spec, plan.saved->method, builder.registry());
  } catch (const InputError& error) {
    plan.saved.reset();
    builder.mistakes().add(given.where, error.what());
  }
}

}  // namespace

std::vector<std::string> method_interfaces(const Registry& registry) {
  std::vector<std::string> names;
  for (const Registered& component : registry.components()) {
    if (component.is_method && std::ranges::count(names, component.interface) == 0) {
      names.push_back(component.interface);
    }
  }
  return names;
}

GraphParts MethodPlan::parts_used() const {
  return features ? method.parts | parts_used_by(*features) : method.parts;
}

MethodPlan plan_method(const Value& given, const Value* shared_features, const Builder& builder) {
  const long before = builder.mistakes().count();
  MethodPlan plan;
  Value spec = as_component_map(given);
  const Value own_features = spec.take("features");
  const Value* features = own_features.is_null() ? shared_features : &own_features;
  if (spec.find("model") != nullptr) {
    start_from_model(plan, spec, builder);
    if (!plan.saved) {
      return {};
    }
    if (!own_features.is_null()) {
      builder.mistakes().add(own_features.where,
                             "a saved model brings its own features; remove 'features' or 'model'");
    }
    features = &plan.saved->features;
  }
  if (features != nullptr) {
    plan.features = plan_features(*features, builder);
  }
  plan.method = builder.build(spec, method_interfaces(builder.registry()), {"features", "model"});
  if (plan.saved && plan.method && !plan.method.component->abilities().fits) {
    builder.mistakes().add(spec.where, "a distance has no model to start from; remove 'model'");
  }
  return builder.mistakes().count() == before ? plan : MethodPlan();
}

MethodPlan plan_saved_method(Value given, std::shared_ptr<const ModelFile> saved,
                             const Builder& builder) {
  inherit_parameters(given, saved->method, builder.registry());
  MethodPlan plan = plan_method(given, &saved->features, builder);
  Archive::require(
      !plan.method || plan.method.component->abilities().fits || !saved->task.is_null(),
      "its method is a distance, which has no model");
  plan.saved = std::move(saved);
  return plan;
}

}  // namespace gromlet::host
