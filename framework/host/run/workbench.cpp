#include "host/run/workbench.hpp"

#include <fmt/core.h>

#include <gromlet/text.hpp>

#include "core/yaml.hpp"
#include "host/data/data_memory.hpp"
#include "host/data/lookalike.hpp"
#include "host/plan/settings.hpp"
#include "host/plan/variation.hpp"

namespace gromlet::host {
namespace {

/// The setup's own task that ranks candidates, so that its settings count; else any, as it comes.
Built ranking_task(const Setup& setup, const Registry& registry) {
  for (const JobPlan& job : setup.jobs) {
    if (job.task.as<Task>().ranks_candidates()) {
      return job.task;
    }
  }
  for (const Registered& task : registry.of(Task::kInterface)) {
    if (dynamic_cast<const Task&>(*task.create()).ranks_candidates()) {
      return build_component(registry, task.name, {Task::kInterface});
    }
  }
  throw InputError("no installed task can pick among tuned values; use 'sweep' in place of 'tune'");
}

/// Ranking belongs to no job, so it has no folder.
class NoOutputs final : public Outputs {
 public:
  std::unique_ptr<OutputFile> open(const std::string& name) override {
    throw std::logic_error("best_candidate() must not write files, but opened " + name);
  }
};

}  // namespace

Workbench::Workbench(const Setup& setup, const Registry& registry, const Dataset& data,
                     Runtime& context)
    : setup_(setup), registry_(registry), data_(data), context_(context) {
  for (const TunePoint& point : setup.tune_points) {
    candidates_.emplace_back(setup, point, registry, data, context);
  }
}

std::vector<const Candidate*> Workbench::candidates() const {
  std::vector<const Candidate*> all;
  all.reserve(candidates_.size());
  for (const PlannedCandidate& each : candidates_) {
    all.push_back(&each);
  }
  return all;
}

Index Workbench::tune() {
  const Built task = ranking_task(setup_, registry_);
  NoOutputs outputs;
  WorkbenchJob job(*this, outputs, task);
  try {
    const Index best = task.as<Task>().best_candidate(job);
    context_.warn(fmt::format(
        "{}: this task has no folds, so 'tune' used the labelled graphs, with {}, and picked {}",
        setup_.name, task.name, to_flow_yaml(candidates_.at(best).choices())));
    return best;
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("'tune' picks its values by the graphs' classes, with {}: {}; or "
                    "use 'sweep' in place of 'tune'",
                    task.name, error.what()));
  }
}

const PlannedCandidate& Workbench::candidate() {
  if (const Journal::Scope scope = context_.optional_work(); chosen_ == nullptr) {
    chosen_ = &candidates_[candidates_.size() == 1 ? 0 : tune()];
  }
  job_uses_choice_ = true;
  return *chosen_;
}

const GraphStream& Workbench::graphs() {
  const PlannedCandidate& chosen = candidate();
  if (const Journal::Scope scope = context_.optional_work(); !graphs_) {
    graphs_.emplace(data_, features_.emplace(chosen.fit_features(data_)), context_);
  }
  return *graphs_;
}

const Model& Workbench::model() {
  const PlannedCandidate& chosen = candidate();
  if (const Journal::Scope scope = context_.optional_work(); !model_) {
    model_ = data_.size() > 0
                 ? chosen.fit(graphs())
                 : chosen.plan().method.as<Trainable>().load(chosen.plan().saved->model);
  }
  return *model_;
}

std::string Workbench::model_file(const Archive& census) {
  const Archive saved = model().save();
  const MethodPlan& plan = chosen_->plan();
  return to_npz({plan.method.resolved, resolved_features(chosen_->steps()), setup_.seed, saved,
                 features_->fitted(), plan.saved ? plan.saved->data : remember_data(data_), Value(),
                 census});
}

std::string Workbench::predictor_file(const Value& task, const Candidate& candidate,
                                      std::span<const Graph> training,
                                      const Archive& learned) const {
  const auto& planned = dynamic_cast<const PlannedCandidate&>(candidate);
  return to_npz({planned.plan().method.resolved, resolved_features(planned.steps()), setup_.seed,
                 learned, planned.fit_features(GraphSpan(training)).fitted(), remember_data(data_),
                 Value::map({{"use", task.at("use")}})});
}

std::vector<Graph> Workbench::read_more(const std::string& path) const {
  const Value memory = remember_data(data_);
  std::vector<DataPlan> readings =
      more_ ? std::vector{more_} : plan_readings(Value::map({{"path", path}}), memory, registry_);
  for (DataPlan& reading : readings) {
    reading.used_parts = data_.plan().used_parts;
  }
  const auto more = read_first_that_works(readings, context_);
  context_.note("read " + more->summary());
  warn_if_unlike(memory, *more, context_);
  return {more->all().begin(), more->all().end()};
}

Value Workbench::parameters() const {
  const PlannedCandidate& shown = job_uses_choice_ ? *chosen_ : candidates_.front();
  Value parameters = shown.plan().method.resolved;
  parameters.set("features", resolved_features(shown.steps()));
  if (!job_uses_choice_) {
    return with_variations(parameters, setup_.untuned);
  }
  if (model_) {
    const Value chosen = model_->chosen();
    for (const Value::Member& member : chosen.members()) {
      set_at_path(parameters, member.key, member.value);
    }
  }
  if (candidates_.size() > 1) {
    parameters.set("tuned_on_labeled_graphs", shown.choices());
  }
  return parameters;
}

}  // namespace gromlet::host
