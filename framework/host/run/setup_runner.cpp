#include "host/run/setup_runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/figures.hpp>
#include <gromlet/text.hpp>

#include "core/yaml.hpp"
#include "host/run/data_check.hpp"
#include "host/run/workbench.hpp"
#include "host/store/folder.hpp"
#include "io/json.hpp"

namespace gromlet::host {
namespace {

std::string data_key(const Setup& setup) {
  return fmt::format("{} {}", setup.seed, to_flow_yaml(setup.data.resolved()));
}

Value run_task(const JobPlan& plan, const Setup& setup, Job& job) {
  return as_job(plan, setup, [&] { return plan.task.as<Task>().run(job); });
}

Value run_job(const JobPlan& plan, Workbench& workbench, const Reporter& reporter,
              const std::string& root) {
  const std::string& method = workbench.setup().name;
  workbench.context().note(
      fmt::format("{}: {}{}", method, plan.task.name,
                  plan.sweep.members().empty() ? "" : " " + to_flow_yaml(plan.sweep)));
  Folder outputs(root + "/" + plan.folder, /*wants_figures=*/true);
  WorkbenchJob job(workbench, outputs, plan.task);
  const auto started = std::chrono::steady_clock::now();
  const Value metrics = run_task(plan, workbench.setup(), job);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
  Value result =
      Value::map({{"method", method},
                  {"task", plan.task.name},
                  {"parameters", workbench.parameters()},
                  {"task_parameters", plan.task.resolved},
                  {"sweep", plan.sweep},
                  {"metrics", metrics},
                  {"scores", stored_scores(plan.task.as<Task>().declared_scores(metrics))},
                  {"seconds", elapsed.count()},
                  {"folder", plan.folder},
                  {"files", outputs.names()}});
  if (const GraphParts used = workbench.setup().parts_used() & workbench.data().outline().parts;
      used.any()) {
    result.set("graph_parts", used.names());
  }
  const MethodPlan& method_plan = workbench.setup().method;
  const FinishedJob finished{
      .result = result,
      .folder = outputs.path(),
      .figures = outputs.figures(),
      .graphs = workbench.data(),
      .gives_distances = method_plan.method.component->abilities().gives_distances(),
      .starts_from_model = method_plan.saved != nullptr};
  result.set("figures", reporter.write_job_figures(finished, outputs, workbench.context()));
  return result;
}

/// Takes the same steps as the leader's run_job(), for any of them may need all the processes.
void assist_job(const JobPlan& plan, Workbench& workbench) {
  DiscardedOutputs outputs;
  WorkbenchJob job(workbench, outputs, plan.task);
  run_task(plan, workbench.setup(), job);
  for (const auto& make : outputs.figures()) {
    try {
      make();
    } catch (const std::exception&) {
      continue;  // The leader warns of it.
    }
  }
}

}  // namespace

SetupRunner::LoadedData::LoadedData(const Setup& setup, const Team& team, int threads,
                                    Console& console)
    : key(data_key(setup)), runtime(console, threads, setup.seed, team), data(setup.data, runtime) {
  if (setup.data) {
    console.note("read " + data.summary());
  }
  const std::vector<std::string> checksums = team.gather(data.checksum());
  if (checksums[team.place().process] != checksums.front()) {
    throw InputError(
        "its data differs from the first process's; give every machine the same files");
  }
}

SetupRunner::SetupRunner(const Pipeline& pipeline, const Team& team, int threads,
                         const Reporter& reporter, Console& console)
    : pipeline_(pipeline),
      team_(team),
      threads_(threads_for(team.place(), threads)),
      reporter_(reporter),
      console_(console),
      loaded_(std::in_place, pipeline.setups.front(), team, threads_, console),
      graphs_(data().size()) {}

void SetupRunner::count_graphs(Index graphs) {
  if (graphs != graphs_) {
    graphs_ = 0;
  }
}

void SetupRunner::run_together(Index number, const Team& team, const AddResult& add_result) {
  const Setup& setup = pipeline_.setups[number];
  if (!team.everywhere(loaded_->key == data_key(setup))) {
    loaded_.emplace(setup, team, threads_, console_);
    count_graphs(data().size());
  }
  Runtime& runtime = loaded_->runtime;
  journal_->begin_part(number);
  journal_->require_unchanged(data().checksum(), "the data");
  runtime.keep_work_in(*journal_);
  runtime.work_with(team);
  Workbench workbench(setup, pipeline_.registry, data(), runtime);
  for (const JobPlan& job : setup.jobs) {
    console_.begin_job(setup.name, job.task.name);
    if (team.leads()) {
      add_result(run_job(job, workbench, reporter_, root_));
    } else {
      assist_job(job, workbench);
    }
    console_.end_job();
    runtime.check_interrupt();
  }
}

void SetupRunner::run_apart(Index first, Index count, const AddResult& add_result) {
  const auto progress = console_.progress("sweep points", count);
  const auto compute = [&](Index point) {
    Value results = Value::list();
    run_together(first + point, Team(), [&](Value result) { results.append(std::move(result)); });
    return to_json(Value::map({{"graphs", data().size()}, {"results", results}}));
  };
  team_.share_out(count, compute, [&](const std::string& json) {
    const Value point = parse_json(json, "the results of a sweep point");
    count_graphs(point.at("graphs").integer());
    std::ranges::for_each(point.at("results").items(), add_result);
    progress->advance();
  });
}

void SetupRunner::run_all(const std::string& root, Journal& journal, const AddResult& add_result) {
  root_ = root;
  journal_ = &journal;
  const std::vector<Setup>& setups = pipeline_.setups;
  const int processes = team_.place().processes;
  for (Index number = 0; number < std::ssize(setups);) {
    // All work on a method's first sweep point, so that each has the matrices that points share.
    // Then whole rounds of points go one to a process, and all work on those left over.
    const bool is_first = number == 0 || setups[number - 1].name != setups[number].name;
    const Index points =
        std::ranges::count(std::span(setups).subspan(number), setups[number].name, &Setup::name);
    if (const Index apart = points - points % processes; processes > 1 && !is_first && apart > 0) {
      run_apart(number, apart, add_result);
      number += apart;
    } else {
      run_together(number++, team_, add_result);
    }
  }
}

}  // namespace gromlet::host
