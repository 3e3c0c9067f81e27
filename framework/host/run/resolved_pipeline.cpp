#include "host/run/resolved_pipeline.hpp"

#include <filesystem>

#include "host/plan/variation.hpp"
#include "host/run/planned_candidate.hpp"

namespace gromlet::host {
namespace {

/// Swept paths have not been through a schema, so they are still relative to the user's file.
void anchor_paths(Value& value, bool is_path = false) {
  namespace fs = std::filesystem;
  if (is_path && value.is_text() && !value.text().empty()) {
    value = fs::absolute(fs::path(value.where.file).parent_path() / value.text()).string();
  }
  for (Value& item : value.items()) {
    anchor_paths(item, is_path);
  }
  for (Value::Member& member : value.members()) {
    const bool is_choice = member.key == "sweep" || member.key == "tune";
    anchor_paths(member.value, is_choice ? is_path : member.key == "path" || member.key == "model");
  }
}

Value resolved_method(const Setup& setup, const Value& written) {
  Value method = setup.method.method.resolved;
  if (setup.method.saved) {
    method.set("model", setup.method.saved_path);
  } else if (written.find("features") != nullptr) {
    method.set("features", resolved_features(*setup.method.features));
  }
  return with_variations(method, written);
}

Value resolved_tasks(const Pipeline& pipeline) {
  const Value& written = pipeline.written.at("tasks");
  Value tasks = written;
  for (const Setup& setup : pipeline.setups) {
    for (const JobPlan& job : setup.jobs) {
      const Value& original = written.items()[job.position];
      Value task = job.task.resolved;
      if (const Value* methods = original.find("methods")) {
        task.set("methods", *methods);
      }
      tasks.items()[job.position] = with_variations(task, original);
    }
  }
  return tasks;
}

}  // namespace

Value resolved_pipeline(const Pipeline& pipeline, const Dataset& data) {
  const Value& written = pipeline.written;
  const Setup& first = pipeline.setups.front();
  const Value* seed = written.find("seed");
  const bool data_varies = first.data && varies(written.at("data"));

  Value resolved =
      Value::map({{"versions",
                   Value::map({{"gromlet", GROMLET_VERSION}, {"plugin_abi", GROMLET_ABI_VERSION}})},
                  {"seed", seed != nullptr ? *seed : Value(first.seed)},
                  {"plugins", pipeline.plugin_folders},
                  {"executor", pipeline.executor.resolved}});
  if (first.data) {
    // Swept files may differ in format, so their source is left to be found again.
    Value& data_part =
        resolved.set("data", data_varies ? written.at("data") : first.data.resolved());
    if (!data_varies && (seed == nullptr || !varies(*seed))) {
      data_part.set("checksum", data.checksum());
    }
    anchor_paths(data_part);
  }
  if (const Value* features = written.find("features")) {
    resolved.set("features", *features);
  }

  Value methods = written.at("methods");
  for (const Setup& setup : pipeline.setups) {
    const Value& original = written.at("methods").at(setup.name);
    methods.set(setup.name, resolved_method(setup, original));
    if (!setup.method.saved && original.find("features") == nullptr && !varies(original) &&
        (setup.method.features || !data_varies)) {
      const Value* features = written.find("features");
      resolved.set(
          "features",
          with_variations(resolved_features(feature_steps(setup.method, pipeline.registry, data)),
                          features != nullptr ? *features : Value()));
    }
  }
  // One by one, because the user may have named a method "model".
  for (Value::Member& method : methods.members()) {
    anchor_paths(method.value);
  }
  resolved.set("methods", methods);
  resolved.set("tasks", resolved_tasks(pipeline));
  return resolved;
}

}  // namespace gromlet::host
