#include "host/run/runner.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <gromlet/blame.hpp>

#include "host/data/data_memory.hpp"
#include "host/data/feature_chain.hpp"
#include "host/data/lookalike.hpp"
#include "host/exec/watcher.hpp"
#include "host/run/data_check.hpp"
#include "host/run/resolved_pipeline.hpp"
#include "host/run/saved_method.hpp"
#include "host/run/setup_runner.hpp"
#include "io/json.hpp"

namespace gromlet::host {
namespace {

/// Finished jobs still get their report. Trouble with it must not hide the run's own failure.
void report_failed_run(RunFolder& run_folder, Index graphs, const std::string& failure,
                       Console& console) {
  const LastWords last_words;
  try {
    if (!run_folder.results().items().empty() || is_interrupted(console)) {
      run_folder.write_report(graphs, console.warnings(), failure);
    }
  } catch (const std::exception& error) {
    console.warn(fmt::format("the report is left out: {}", error.what()));
  }
}

/// Waits for every process, and takes up the warnings that only others have met.
void pool_warnings(const Team& team, Console& console) {
  for (const std::string& json : team.gather(to_json(console.warnings()))) {
    const Value warnings = parse_json(json, "warnings");
    for (const Value& one : warnings.items()) {
      console.warn(one.text());
    }
  }
}

Value lead(const Pipeline& pipeline, const Team& team, const RunOptions& options,
           const Reporter& reporter, Console& console) {
  RunFolder run_folder(options.out, options.earlier, reporter);
  SetupRunner setups(pipeline, team, options.threads, reporter, console);
  check_data(pipeline, &setups.data(), options.threads, console);
  const bool has_work = run_folder.start(resolved_pipeline(pipeline, setups.data()));
  team.gather(has_work ? std::filesystem::absolute(options.out).string() : "");
  if (!has_work) {
    console.note("that run had finished");
    return run_folder.results();
  }
  try {
    std::mutex results_mutex;
    const Watcher watcher(console, [&] {
      const std::lock_guard lock(results_mutex);
      report_failed_run(run_folder, setups.graphs(), Interrupted().what(), console);
    });
    setups.run_all(options.out, run_folder.journal(), [&](Value result) {
      const std::lock_guard lock(results_mutex);
      run_folder.add_result(std::move(result));
    });
    if (team.place().processes > 1) {
      pool_warnings(team, console);
    }
  } catch (const std::exception& failure) {
    report_failed_run(run_folder, setups.graphs(), failure.what(), console);
    throw;
  }
  run_folder.write_report(setups.graphs(), console.warnings());
  run_folder.finish();
  return run_folder.results();
}

void follow(const Pipeline& pipeline, const Team& team, int threads, const Reporter& reporter,
            Console& console) {
  console.mute();
  SetupRunner setups(pipeline, team, threads, reporter, console);
  if (const std::string root = team.gather("").front(); !root.empty()) {
    setups.run_all(root, *RunFolder::follower_journal(root, team.place().process), nullptr);
    pool_warnings(team, console);
  }
}

}  // namespace

Value run_pipeline(const Pipeline& pipeline, const RunOptions& options, const Reporter& reporter,
                   Console& console) {
  const Team team(std::dynamic_pointer_cast<const Executor>(pipeline.executor.component));
  try {
    if (team.leads()) {
      return lead(pipeline, team, options, reporter, console);
    }
    follow(pipeline, team, options.threads, reporter, console);
    return {};
  } catch (const std::exception& failure) {
    team.fail(failure);
    throw;
  }
}

Value apply_model(const Registry& registry, const std::string& model_path, const Value& data,
                  const ApplyOptions& what, const RunOptions& options, Console& console) {
  if (!std::filesystem::exists(model_path)) {
    throw InputError("there is no file or folder " +
                     std::filesystem::absolute(model_path).string());
  }
  const SavedMethod saved = SavedMethod::open(read_model_file(model_path), model_path, registry);
  const MethodPlan& plan = saved.plan;
  std::vector<DataPlan> readings = plan_readings(data, plan.saved->data, registry);
  for (DataPlan& reading : readings) {
    reading.used_parts = plan.parts_used();
    if (saved.task && !reading.stream) {
      reading.stream = true;
    }
  }
  if (options.earlier == Earlier::kRefuse) {
    require_vacant(options.out);
  }
  Runtime runtime(console, options.threads, plan.saved->seed);
  const std::unique_ptr<const Dataset> graphs = read_first_that_works(readings, runtime);
  console.note("read " + graphs->summary());
  warn_if_unlike(plan.saved->data, *graphs, runtime);
  warn_of_ignored_parts(plan.method.name, plan.parts_used(), *graphs, runtime);
  const FolderLock lock(options.out);
  Folder outputs(options.out);
  console.begin_job("", "apply");
  const Watcher watcher(console, [] {});
  Value metrics = blaming(*plan.method.component, [&] {
    return saved.model->apply(FeaturedStream(*graphs, saved.features, runtime), what, outputs,
                              runtime);
  });
  console.end_job();
  return metrics;
}

}  // namespace gromlet::host
