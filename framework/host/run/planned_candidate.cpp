#include "host/run/planned_candidate.hpp"

#include <fmt/core.h>

#include <gromlet/blame.hpp>
#include <gromlet/part_context.hpp>

#include "core/yaml.hpp"
#include "host/plan/part_plan.hpp"

namespace gromlet::host {

std::vector<Built> feature_steps(const MethodPlan& method, const Registry& registry,
                                 const Dataset& data) {
  if (method.features) {
    return *method.features;
  }
  // Features made from the edges would only blur a structure that the method sees whole.
  const NodeFields& fields = data.fields();
  const bool has_only_structure = method.method.parts.structure && data.outline().parts.structure &&
                                  fields.label_columns + fields.attribute_columns == 0;
  return has_only_structure ? std::vector<Built>() : default_features(registry, fields);
}

std::unique_ptr<Model> fit_and_judge(const Trainable& method, const GraphStream& graphs,
                                     Context& context) {
  std::unique_ptr<Model> model = blaming(method, [&] { return method.fit(graphs, context); });
  method.review_fit(*model, graphs, context);
  return model;
}

PlannedCandidate::PlannedCandidate(const Setup& setup, const TunePoint& point,
                                   const Registry& registry, const Dataset& data, Runtime& context)
    : plan_(&point.method),
      choices_(point.choices),
      steps_(feature_steps(point.method, registry, data)),
      context_(context),
      caches_(*setup.caches),
      cache_prefix_(fmt::format("{} {} {}", data.checksum(), setup.seed, point.method.saved_path)) {
}

FeatureChain PlannedCandidate::fit_features(const GraphStream& training) const {
  // The figure of a dictionary shows which values each atom draws.
  const GraphParts parts =
      plan().method.parts | GraphParts{.responses = method().abilities().has_atoms};
  return pretrained() ? FeatureChain(steps_, plan().saved->fitted_features, parts)
                      : FeatureChain(steps_, training, context_, parts);
}

std::vector<Graph> PlannedCandidate::with_features(std::span<const Graph> graphs,
                                                   std::span<const Graph> training) const {
  return fit_features(GraphSpan(training)).apply(graphs, context_);
}

std::unique_ptr<Model> PlannedCandidate::fit(const GraphStream& graphs) const {
  const auto& trainable = plan().method.as<Trainable>();
  if (is_part_) {
    PartContext context(context_);
    return blaming(trainable, [&] { return trainable.fit(graphs, context); });
  }
  return pretrained() ? trainable.resume(plan().saved->model, graphs, context_)
                      : fit_and_judge(trainable, graphs, context_);
}

std::unique_ptr<Candidate> PlannedCandidate::for_part(const MethodPart& part) const {
  auto candidate = std::make_unique<PlannedCandidate>(*this);
  candidate->plan_ = &dynamic_cast<const PlannedPart&>(part).plan();
  candidate->is_part_ = true;
  candidate->steps_ = candidate->plan().features.value_or(steps_);
  return candidate;
}

std::shared_ptr<const Representation> PlannedCandidate::remember(
    const std::string& slot, std::uint64_t key,
    const std::function<Representation()>& compute) const {
  const Journal::Scope scope = context_.optional_work();
  const Value& method = plan().method.resolved;
  RepresentationCache& cache = context_.within_work() ? caches_.in_blocks : caches_.between_blocks;
  const std::string name = fmt::format("{} {} {}", cache_prefix_,
                                       to_flow_yaml(slot.empty() ? method : method.at(slot)), key);
  // If one process computes, all must, or it would wait for their blocks.
  if (const Team& team = context_.team();
      team.place().processes > 1 && !team.everywhere(cache.get(name, nullptr) != nullptr)) {
    cache.forget(name);
  }
  return cache.get(name, compute);
}

}  // namespace gromlet::host
