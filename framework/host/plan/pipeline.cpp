#include "host/plan/pipeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/interfaces/executor.hpp>
#include <gromlet/interfaces/task.hpp>
#include <gromlet/text.hpp>
#include <map>

#include "core/yaml.hpp"
#include "host/data/feature_chain.hpp"
#include "host/exec/runtime.hpp"
#include "host/plan/parameter_check.hpp"
#include "host/plan/pipeline_keys.hpp"
#include "host/plan/settings.hpp"
#include "host/plan/variation.hpp"

namespace gromlet::host {
namespace {

/// A task at one point of its own sweeps.
struct TaskPoint {
  JobPlan job;
  std::vector<std::string> methods;  // Empty for all.
};

/// Methods name folders, on any file system, and parts of --set paths.
bool is_usable_name(const std::string& name) {
  constexpr std::size_t kLongestName = 100;
  const std::vector<std::string> taken = {"results.json", "pipeline.yaml", "report.html"};
  return !name.empty() && name.size() <= kLongestName && !name.starts_with('.') &&
         std::ranges::count(taken, name) == 0 &&
         std::ranges::none_of(name, [](unsigned char letter) {
           return letter < ' ' || letter == '/' || letter == '\\';
         });
}

class Planner {
 public:
  Planner(const Value& written, Registry registry)
      : pipeline_{written, std::move(registry), {}, {}, {}} {}

  Pipeline plan() {
    mistakes_.check_keys(written(), PipelineKeys().names(), "a pipeline has no key");
    load_plugins();
    const Value* executor = written().find("executor");
    pipeline_.executor = builder_.build(executor != nullptr ? *executor : threads_executor().name,
                                        {Executor::kInterface});
    const bool has_data = written().find("data") != nullptr;
    const Value methods = checked_methods();
    plan_tasks(methods);
    if (needs_data(methods)) {
      require("data", "data: {path: FOLDER}");
    }
    // Checked here as well, in case no method gets to them.
    for (const Variant& variant : expand(shared_part(), "sweep", "", mistakes_)) {
      if (const Value* features = variant.tree.find("features")) {
        for (const Variant& tuned : expand(*features, "tune", "", mistakes_)) {
          plan_features(tuned.tree, builder_);
        }
      }
      if (has_data && methods.members().empty()) {
        plan_data(variant.tree.at("data"), builder_);
      }
    }
    for (const Value::Member& method : methods.members()) {
      plan_setups(method);
    }
    mistakes_.throw_if_any();
    // The same for all, so that setups can share one reading of the data.
    GraphParts used;
    for (const Setup& setup : pipeline_.setups) {
      used = used | setup.parts_used();
    }
    for (Setup& setup : pipeline_.setups) {
      setup.data.used_parts = used;
    }
    return std::move(pipeline_);
  }

 private:
  const Value& written() const { return pipeline_.written; }

  bool require(const char* key, const char* example) {
    if (written().find(key) == nullptr) {
      mistakes_.add({written().where.file, 1, 1},
                    fmt::format("the pipeline has no '{}'; add a line like '{}'", key, example));
    }
    return written().find(key) != nullptr;
  }

  bool needs_data(const Value& methods) const {
    const auto is_saved = [](const Value::Member& method) {
      return method.value.find("model") != nullptr;
    };
    const auto does_without = [](const TaskPoint& point) {
      return point.job.task && point.job.task.as<Task>().runs_without_data();
    };
    return tasks_.empty() || !std::ranges::all_of(methods.members(), is_saved) ||
           !std::ranges::all_of(tasks_, does_without);
  }

  /// Sets a parameter of the host's own from `map`, if it is there and right.
  void read_own(const Parameter& parameter, const Value& map, const std::string& owner) {
    if (const Value* given = map.find(parameter.name)) {
      if (const auto checked = check_parameter(parameter, *given, owner, mistakes_)) {
        parameter.assign(*checked);
      }
    }
  }

  void load_plugins() {
    PipelineKeys keys;
    read_own(*keys.schema.find("plugins"), written(), "the pipeline");
    pipeline_.plugin_folders = keys.plugin_folders;
    for (const std::string& folder : pipeline_.plugin_folders) {
      pipeline_.registry.add_folder(folder);
    }
  }

  Value checked_methods() {
    if (!require("methods", "methods: {NAME: METHOD}")) {
      return Value::map();
    }
    const Value& methods = written().at("methods");
    if (methods.members().empty() || methods.find("use") != nullptr ||
        methods.find("sweep") != nullptr || methods.find("tune") != nullptr) {
      mistakes_.add(methods.where,
                    "'methods' maps names of your choice to methods, as in "
                    "{NAME: METHOD}, but found " +
                        methods.brief());
      return Value::map();
    }
    for (const Value::Member& method : methods.members()) {
      if (!is_usable_name(method.key)) {
        mistakes_.add(method.where, in_quotes(method.key) +
                                        " cannot name a method's folder; use "
                                        "letters, digits, '-' and '_'");
      }
    }
    return methods;
  }

  void plan_tasks(const Value& methods) {
    if (!require("tasks", "tasks: [TASK]")) {
      return;
    }
    Value& tasks = *pipeline_.written.find("tasks");
    if (!tasks.is_list()) {
      tasks = Value(std::vector{tasks});
    }
    if (tasks.items().empty()) {
      mistakes_.add(tasks.where, "'tasks' is empty; choose from " +
                                     join(pipeline_.registry.names({{Task::kInterface}})));
    }
    std::vector<std::string> names;
    for (const Value::Member& method : methods.members()) {
      names.push_back(method.key);
    }
    for (std::size_t position = 0; position < tasks.items().size(); ++position) {
      for (const Variant& variant :
           expand(tasks.items()[position], "sweep", fmt::format("tasks.{}", position), mistakes_)) {
        TaskPoint point;
        Value spec = as_component_map(variant.tree);
        Schema own;
        read_own(declare_methods_key(own, point.methods).one_of(names), spec, "a task");
        spec.take("methods");
        point.job = {build_task(spec), position, variant.choices, ""};
        tasks_.push_back(std::move(point));
      }
    }
  }

  /// A task tunes its own parameters, so it gets their choices as lists.
  Built build_task(Value spec) {
    const std::vector<Variant> variants = expand(spec, "tune", "", mistakes_);
    if (variants.empty()) {
      return {};
    }
    Built first = builder_.build(variants.front().tree, {Task::kInterface}, {"methods"});
    if (!first || variants.front().choices.members().empty()) {
      return first;
    }
    const std::vector<std::string> tunable = first.as<Task>().tunable_parameters();
    for (const auto& [path, choice, where] : variants.front().choices.members()) {
      if (std::ranges::count(tunable, path) == 0) {
        mistakes_.add(choice.where,
                      fmt::format("{} cannot tune {}{}; use 'sweep' to run each value", first.name,
                                  in_quotes(path.empty() ? "use" : path),
                                  tunable.empty() ? "" : ", only " + join(tunable)));
        return {};
      }
      spec.set(path, Value(spec.at(path).at("tune")));
    }
    return builder_.build(spec, {Task::kInterface}, {"methods"});
  }

  /// Puts the first choice in place of a tuned seed or data, which are mistakes.
  void refuse_tuned_data(Value& tree) {
    for (const char* key : {"seed", "data"}) {
      if (Value* value = tree.find(key); value != nullptr && varies(*value)) {
        mistakes_.add(value->where, fmt::format("'{}' cannot be tuned, only methods and features; "
                                                "use 'sweep' to run each value",
                                                key));
        const std::vector<Variant> variants = expand(*value, "tune", "", mistakes_);
        *value = variants.empty() ? *value : variants.front().tree;
      }
    }
  }

  /// Empty after a mistake.
  std::vector<TunePoint> plan_tune_points(const Value& tree, const std::string& name) {
    std::vector<TunePoint> points;
    for (const Variant& variant : expand(tree, "tune", "", mistakes_)) {
      points.push_back({plan_method(variant.tree.at("methods").at(name),
                                    variant.tree.find("features"), builder_),
                        variant.choices});
    }
    if (std::ranges::any_of(points, [](const TunePoint& point) { return !point.method; })) {
      points.clear();
    }
    return points;
  }

  Value shared_part() const {
    Value part = Value::map();
    for (const char* key : {"seed", "data", "features"}) {
      if (const Value* value = written().find(key)) {
        part.set(key, *value);
      }
    }
    return part;
  }

  void plan_setups(const Value::Member& method) {
    Value tree = shared_part();
    if (method.value.find("features") != nullptr || method.value.find("model") != nullptr) {
      tree.take("features");
    }
    tree.set("methods", Value::map({method}));
    std::map<std::string, std::size_t> point_numbers;
    for (Variant& variant : expand(tree, "sweep", "", mistakes_)) {
      refuse_tuned_data(variant.tree);
      PipelineKeys keys;
      read_own(*keys.schema.find("seed"), variant.tree, "the pipeline");
      Setup setup;
      setup.name = method.key;
      setup.seed = keys.seed;
      setup.caches = caches_;
      if (const Value* data = variant.tree.find("data")) {
        setup.data = plan_data(*data, builder_);
      }
      setup.tune_points = plan_tune_points(variant.tree, method.key);
      if (!setup.tune_points.empty()) {
        setup.method = setup.tune_points.front().method;
        setup.untuned = as_component_map(variant.tree.at("methods").at(method.key));
        if (const Value* features = variant.tree.find("features")) {
          setup.untuned.set("features", *features);
        }
        add_jobs(setup, variant.choices, point_numbers);
      }
      if (!setup.jobs.empty()) {
        pipeline_.setups.push_back(std::move(setup));
      }
    }
  }

  bool takes_every_point(const Built& task, const Setup& setup) {
    for (const TunePoint& point : setup.tune_points) {
      const Built& method = point.method.method;
      if (const auto reason = task.as<Task>().refuses(*method.component)) {
        mistakes_.add(
            task.resolved.where,
            fmt::format("{} cannot run on the method {} ({}): {}; list the task's 'methods' "
                        "to leave it out",
                        task.name, in_quotes(setup.name), method.name, *reason));
        return false;
      }
    }
    return true;
  }

  void add_jobs(Setup& setup, const Value& choices,
                std::map<std::string, std::size_t>& point_numbers) {
    for (const auto& [planned, methods] : tasks_) {
      if (!planned.task || (!methods.empty() && std::ranges::count(methods, setup.name) == 0)) {
        continue;
      }
      if (!takes_every_point(planned.task, setup)) {
        continue;
      }
      JobPlan job = planned;
      job.sweep.members().insert(job.sweep.members().begin(), choices.members().begin(),
                                 choices.members().end());
      job.folder = setup.name;
      if (!job.sweep.members().empty()) {
        const auto point =
            point_numbers.emplace(to_flow_yaml(job.sweep), point_numbers.size()).first;
        job.folder += fmt::format("/{}", point->second);
      }
      // A task that is listed again would write over its own files.
      if (std::ranges::any_of(setup.jobs, [&](const JobPlan& earlier) {
            return earlier.folder == job.folder && earlier.task.name == job.task.name;
          })) {
        job.folder += fmt::format("/{}-{}", job.task.name, job.position);
      }
      setup.jobs.push_back(std::move(job));
    }
  }

  Pipeline pipeline_;
  Mistakes mistakes_;
  Builder builder_{pipeline_.registry, mistakes_};
  std::vector<TaskPoint> tasks_;
  std::shared_ptr<RepresentationCaches> caches_ = std::make_shared<RepresentationCaches>();
};

}  // namespace

GraphParts Setup::parts_used() const {
  GraphParts used;
  for (const TunePoint& point : tune_points) {
    used = used | point.method.parts_used();
  }
  for (const JobPlan& job : jobs) {
    used = used | job.task.parts;
  }
  return used;
}

Value read_pipeline(const std::string& path, const std::vector<std::string>& settings) {
  Value written = parse_yaml(read_text(path), path);
  if (!written.is_map()) {
    throw InputError({path, 1, 1}, "a pipeline is a map with the keys data, methods and tasks");
  }
  for (const std::string& setting : settings) {
    apply_setting(written, setting);
  }
  return written;
}

Pipeline plan_pipeline(const Value& written, Registry registry) {
  return Planner(written, std::move(registry)).plan();
}

}  // namespace gromlet::host
