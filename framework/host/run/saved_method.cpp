#include "host/run/saved_method.hpp"

#include <gromlet/interfaces/task.hpp>

namespace gromlet::host {

SavedMethod SavedMethod::open(ModelFile contents, const std::string& name,
                              const Registry& registry) {
  try {
    Mistakes mistakes;
    MethodPlan plan = plan_saved_method(
        Value::map(), std::make_shared<ModelFile>(std::move(contents)), {registry, mistakes});
    mistakes.throw_if_any();
    const ModelFile& saved = *plan.saved;
    Built task =
        saved.task.is_null() ? Built() : build_component(registry, saved.task, {Task::kInterface});
    FeatureChain features(plan.features.value_or(std::vector<Built>()), saved.fitted_features,
                          plan.method.parts);
    std::unique_ptr<Model> model =
        task ? task.as<Task>().load_predictor(*plan.method.component, saved.model)
             : plan.method.as<Trainable>().load(saved.model);
    return {std::move(plan), std::move(task), std::move(features), std::move(model)};
  } catch (const InputError& error) {
    const bool is_named = std::string_view(error.what()).starts_with(name);
    throw InputError({is_named ? "" : name}, error.what());
  }
}

}  // namespace gromlet::host
