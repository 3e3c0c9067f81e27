#include "host/plan/part_plan.hpp"

#include "host/data/feature_chain.hpp"
#include "host/plan/parameter_check.hpp"

namespace gromlet::host {
namespace {

/// Null after a mistake.
std::shared_ptr<const PlannedPart> plan_part(const Value& given, const Builder& builder) {
  const long before = builder.mistakes().count();
  Value spec = as_component_map(given);
  double weight = 1;
  if (const Value own = spec.take("weight"); !own.is_null()) {
    Schema schema;
    const Parameter& parameter = schema.parameter("weight", weight, "").at_least(0);
    weight = check_parameter(parameter, own, "a part", builder.mistakes()).value_or(weight).real();
  }
  if (const Value model = spec.take("model"); !model.is_null()) {
    builder.mistakes().add(model.where, "a part cannot start from a saved model; remove 'model'");
  }
  MethodPlan plan = plan_method(spec, nullptr, builder);
  return builder.mistakes().count() == before
             ? std::make_shared<PlannedPart>(std::move(plan), weight)
             : nullptr;
}

}  // namespace

PlannedPart::PlannedPart(MethodPlan plan, double weight)
    : plan_(std::move(plan)), weight_(weight), spec_(plan_.method.resolved) {
  if (plan_.features) {
    spec_.set("features", resolved_features(*plan_.features));
  }
  spec_.set("weight", weight);
}

void PlannedPart::check_data(const DataOutline& data) const {
  for (const Built& step : plan_.features.value_or(std::vector<Built>())) {
    step.component->check_data(data);
  }
  method().check_data(data);
}

Archive PlannedPart::fit_features(std::span<const Graph> training, Context& context) const {
  return plan_.features
             ? FeatureChain(*plan_.features, GraphSpan(training), context, plan_.method.parts)
                   .fitted()
             : Archive();
}

MethodPart::Featurizer PlannedPart::featurizer(const Archive& fitted) const {
  if (plan_.features) {
    return [chain = FeatureChain(*plan_.features, fitted, plan_.method.parts)](
               auto graphs, Context& context) { return chain.apply(graphs, context); };
  }
  return [parts = plan_.method.parts](std::span<const Graph> graphs, Context& /*context*/) {
    std::vector<Graph> copies(graphs.begin(), graphs.end());
    for (Graph& graph : copies) {
      graph.keep_parts(parts);
    }
    return copies;
  };
}

Value plan_parts(const Value& given, const Builder& builder, MethodParts& parts, GraphParts& used) {
  Value resolved = Value::list();
  for (const Value& spec : given.is_list() ? given.items() : std::vector{given}) {
    if (const auto part = plan_part(spec, builder)) {
      parts.listed.push_back(part);
      resolved.append(part->spec());
      used = used | part->plan().parts_used();
    }
  }
  // The component may outlive the builder's registry.
  parts.make = [registry = builder.registry()](const Value& spec) {
    Mistakes mistakes;
    std::shared_ptr<const MethodPart> part = plan_part(spec, {registry, mistakes});
    mistakes.throw_if_any();
    return part;
  };
  return resolved;
}

}  // namespace gromlet::host
