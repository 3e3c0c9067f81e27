#include "pipelines.hpp"

#include "host/data/data_memory.hpp"
#include "host/run/data_check.hpp"
#include "host/run/runner.hpp"
#include "host/run/workbench.hpp"
#include "planning.hpp"
#include "report/html_reporter.hpp"

namespace gromlet::python {
namespace {

class MemoryFile final : public OutputFile {
 public:
  explicit MemoryFile(std::string& contents) : contents_(contents) {}

  void write(std::string_view bytes) override { contents_ += bytes; }
  void write_at(Index offset, std::string_view bytes) override {
    contents_.resize(std::max(contents_.size(), offset + bytes.size()));
    contents_.replace(offset, bytes.size(), bytes);
  }
  void read_at(Index offset, std::span<char> bytes) override {
    if (contents_.copy(bytes.data(), bytes.size(), offset) != bytes.size()) {
      throw std::out_of_range("a read past the end of an output file");
    }
  }
  void commit() override {}

 private:
  std::string& contents_;
};

struct MemoryOutputs final : Outputs {
  std::unique_ptr<OutputFile> open(const std::string& name) override {
    return std::make_unique<MemoryFile>(files[name] = "");
  }

  Files files;
};

host::Pipeline plan_on(const GraphList& graphs, Value written, host::Registry registry) {
  written.set("data", Value::map({{"use", GraphList::kName}}));
  registry.add(GraphList::entry(), "Python");
  host::Pipeline pipeline = host::plan_pipeline(written, std::move(registry));
  for (host::Setup& setup : pipeline.setups) {
    setup.data = graphs.plan(setup.data.used_parts);
  }
  return pipeline;
}

}  // namespace

std::pair<std::vector<Graph>, Value> read_graphs(Session& session, const Value& data) {
  host::DataPlan plan = planned(session.registry(), [&](const host::Builder& builder) {
    return host::plan_data(data, builder);
  });
  plan.extra_parts = GraphParts::all();
  host::Runtime runtime = session.runtime(0);
  const host::Dataset graphs(plan, runtime);
  return {{graphs.all().begin(), graphs.all().end()}, host::reading_of(graphs)};
}

Value run(Session& session, Value written, const GraphList* graphs, const std::string& out,
          bool overwrite, bool resume) {
  const host::Pipeline pipeline = graphs != nullptr
                                      ? plan_on(*graphs, std::move(written), session.registry())
                                      : host::plan_pipeline(written, session.registry());
  session.warn_of_problems(pipeline.registry);
  host::RunOptions options;
  options.out = out;
  options.threads = session.threads();
  if (overwrite || resume) {
    options.earlier = resume ? host::Earlier::kResume : host::Earlier::kOverwrite;
  }
  return host::run_pipeline(pipeline, options, report::HtmlReporter(), session.console());
}

std::pair<Value, Files> run_in_memory(Session& session, const Value& method, const Value& task,
                                      const GraphList& graphs, long seed, const GraphList* more) {
  const host::Pipeline pipeline = plan_on(
      graphs,
      Value::map({{"seed", seed}, {"methods", Value::map({{"method", method}})}, {"tasks", task}}),
      session.registry());
  const host::Setup& setup = pipeline.setups.front();
  if (pipeline.setups.size() > 1 || setup.jobs.size() > 1) {
    throw InputError("'sweep' gives several results, so only gromlet.run() takes it");
  }
  host::Runtime runtime = session.runtime(seed);
  const host::Dataset data(setup.data, runtime);
  const host::Built& planned_task = setup.jobs.front().task;
  host::check_job(planned_task.as<Task>(), setup.method, pipeline.registry, data);
  host::warn_of_ignored_parts(setup.method.method.name, setup.parts_used(), data, runtime);
  host::Workbench workbench(setup, pipeline.registry, data, runtime);
  if (more != nullptr) {
    workbench.lend_more(more->plan({}));
  }
  MemoryOutputs outputs;
  host::WorkbenchJob job(workbench, outputs, planned_task);
  Value metrics = planned_task.as<Task>().run(job);
  return {std::move(metrics), std::move(outputs.files)};
}

}  // namespace gromlet::python
