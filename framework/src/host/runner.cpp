#include "host/runner.hpp"

#include <fmt/core.h>

#include <gromlet/text.hpp>

#include "host/culprit.hpp"
#include "host/resolved_pipeline.hpp"
#include "host/runtime.hpp"
#include "host/workbench.hpp"
#include "host/yaml.hpp"
#include "report/figure_files.hpp"

namespace gromlet::host {
namespace {

/// The data of the present setup, and a runtime with its seed. Setups in a row often share both.
struct LoadedData {
  LoadedData(const Setup& setup, const Pipeline& pipeline, int threads, Console& console)
      : key(key_of(setup)),
        runtime(console, threads, setup.seed,
                std::dynamic_pointer_cast<const Executor>(pipeline.executor.component)),
        data(setup.data, runtime) {
    console.note(fmt::format("read {} graphs", data.size()));
  }

  static std::string key_of(const Setup& setup) {
    return fmt::format("{} {}", setup.seed, to_flow_yaml(setup.data.resolved()));
  }

  std::string key;
  Runtime runtime;
  Dataset data;
};

Value run_task(const JobPlan& plan, const Setup& setup, Job& job) {
  const std::string culprit = fmt::format("{} on the method {} ({}): ", plan.task.name,
                                          in_quotes(setup.name), setup.method.method.name);
  try {
    return plan.task.as<Task>().run(job);
  } catch (...) {
    rethrow_with_culprit(culprit, std::vector{plan.task.resolved, setup.method.method.resolved});
  }
}

Value run_job(const JobPlan& plan, Workbench& workbench, const Dataset& data,
              const RunFolder& run_folder) {
  const std::string& method = workbench.setup().name;
  workbench.context().note(
      fmt::format("{}: {}{}", method, plan.task.name,
                  plan.sweep.members().empty() ? "" : " " + to_flow_yaml(plan.sweep)));
  Folder outputs = run_folder.subfolder(plan.folder);
  WorkbenchJob job(workbench, outputs);
  const auto started = std::chrono::steady_clock::now();
  const Value metrics = run_task(plan, workbench.setup(), job);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
  Value result = Value::map({{"method", method},
                             {"task", plan.task.name},
                             {"parameters", workbench.parameters()},
                             {"task_parameters", plan.task.resolved},
                             {"sweep", plan.sweep},
                             {"metrics", metrics},
                             {"seconds", elapsed.count()},
                             {"folder", plan.folder},
                             {"files", outputs.names()}});
  result.set("figures", report::write_job_figures(result, outputs, workbench.setup(), data,
                                                  workbench.context()));
  return result;
}

/// Finished jobs still get their report. Trouble with it must not hide the run's own failure.
void report_failed_run(RunFolder& run_folder, Index graphs, const std::string& failure,
                       Console& console) {
  try {
    if (!run_folder.results().items().empty()) {
      run_folder.write_report(graphs, console.warnings(), failure);
    }
  } catch (const std::exception& error) {
    console.warn(fmt::format("the report is left out: {}", error.what()));
  }
}

}  // namespace

Value run_pipeline(const Pipeline& pipeline, const RunOptions& options, Console& console) {
  RunFolder run_folder(options.out, options.earlier);
  std::optional<LoadedData> loaded(std::in_place, pipeline.setups.front(), pipeline,
                                   options.threads, console);
  if (!run_folder.start(resolved_pipeline(pipeline, loaded->data))) {
    console.note("that run had finished");
    return run_folder.results();
  }
  Index graphs = loaded->data.size();
  try {
    for (const Setup& setup : pipeline.setups) {
      if (loaded->key != LoadedData::key_of(setup)) {
        loaded.emplace(setup, pipeline, options.threads, console);
        graphs = loaded->data.size() == graphs ? graphs : 0;
      }
      run_folder.journal().require_unchanged(loaded->data.checksum(), "the data");
      loaded->runtime.keep_work_in(run_folder.journal());
      Workbench workbench(setup, pipeline.registry, loaded->data, loaded->runtime);
      for (const JobPlan& job : setup.jobs) {
        run_folder.add_result(run_job(job, workbench, loaded->data, run_folder));
        loaded->runtime.check_interrupt();
      }
    }
  } catch (const std::exception& failure) {
    report_failed_run(run_folder, graphs, failure.what(), console);
    throw;
  }
  run_folder.write_report(graphs, console.warnings());
  run_folder.finish();
  return run_folder.results();
}

Value apply_model(const Registry& registry, const std::string& model_path, const Value& data,
                  const ApplyOptions& what, const RunOptions& options, Console& console) {
  Mistakes mistakes;
  const Builder builder(registry, mistakes);
  const MethodPlan plan = plan_method(Value::map({{"model", model_path}}), nullptr, builder);
  const DataPlan data_plan = plan_data(data, builder);
  mistakes.throw_if_any();
  if (options.earlier == Earlier::kRefuse) {
    require_vacant(options.out);
  }

  std::optional<FeatureChain> features;
  std::unique_ptr<Model> model;
  try {
    features.emplace(*plan.features, plan.saved->fitted_features);
    model = plan.method.as<Trainable>().load(plan.saved->model);
  } catch (const InputError& error) {
    throw InputError({model_path}, error.what());
  }
  Runtime runtime(console, options.threads, plan.saved->seed);
  const Dataset graphs(data_plan, runtime);
  const FolderLock lock(options.out);
  Folder outputs(options.out);
  return model->apply(FeaturedStream(graphs, *features, runtime), what, outputs, runtime);
}

}  // namespace gromlet::host
