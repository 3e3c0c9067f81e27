// A task is run as a user runs it: in a pipeline, on installed methods, with data from a file.

#include <algorithm>
#include <filesystem>
#include <gromlet/interfaces/dictionary.hpp>
#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/interfaces/task.hpp>
#include <gromlet/text.hpp>

#include "host/plugins/loader.hpp"
#include "host/run/runner.hpp"
#include "report/html_reporter.hpp"
#include "samples.hpp"
#include "scratch.hpp"
#include "written.hpp"

namespace gromlet::conformance {
namespace {

bool is_installed(const host::Registered& component) {
  std::error_code error;
  return std::filesystem::equivalent(std::filesystem::path(component.library).parent_path(),
                                     host::installed_plugin_folder(), error);
}

class TaskRunner {
 public:
  explicit TaskRunner(const Subject& subject) : subject_(subject) {
    std::set<std::string> libraries;
    for (const host::Registered& component : subject.registry.components()) {
      if (std::filesystem::exists(component.library) &&
          libraries.insert(component.library).second) {
        std::filesystem::create_symlink(component.library,
                                        fmt::format("{}/{}.so", plugins_.path(), libraries.size()));
      }
    }
    const std::vector<host::Registered> writers = subject.registry.of(Writer::kInterface);
    const auto writer = std::ranges::find_if(writers, is_installed);
    expect(writer != writers.end(), "an installed writer, for the sample data", "none");
    std::vector<int> sizes(24);
    std::ranges::generate(sizes, [count = 0]() mutable { return 5 + count++ % 3; });
    data_.emplace(
        host::build_component(subject.registry, writer->name, {Writer::kInterface}).as<Writer>(),
        sample_graphs(sizes, {.labels = true, .attributes = true, .classes = true}),
        subject.context);
  }

  /// The task's metrics and files.
  Archive run(const std::string& method, int threads) const {
    const Scratch scratch;
    Silent silent;
    const host::Pipeline pipeline =
        host::plan_pipeline(Value::map({{"plugins", plugins_.path()},
                                        {"data", Value::map({{"path", data_->path}})},
                                        {"methods", Value::map({{"sample", method}})},
                                        {"tasks", std::vector{subject_.spec}}}));
    const Value result = host::run_pipeline(pipeline, {scratch.path() + "/run", threads},
                                            report::HtmlReporter(), silent.console)
                             .items()
                             .at(0);
    expect(result.at("metrics").is_map(), "a map of metrics", result.at("metrics").brief());
    std::vector<std::string> names;
    for (const Value& name : result.at("files").items()) {
      names.push_back(fmt::format("run/{}/{}", result.at("folder").text(), name.text()));
    }
    Archive all = scratch.read(names);
    all.put_value("metrics", result.at("metrics"));
    return all;
  }

 private:
  const Subject& subject_;
  Scratch plugins_;
  std::optional<Written> data_;
};

struct TaskRun {
  std::string name;
  std::string method;
  Archive result;
};

/// On the first installed method of this interface that the task takes.
TaskRun first_run(const Subject& subject, const TaskRunner& runner, const std::string& interface) {
  std::optional<std::string> first_reason;
  for (const host::Registered& method : subject.registry.of(interface)) {
    TaskRun run{"24 graphs of two classes, with the method " + method.name, method.name, {}};
    std::optional<std::string> reason = "none is installed";
    // Those of 0.1 all work by their name alone, and quickly.
    if (is_installed(method) && !method.yields_its_name) {
      on(run.name, [&] {
        const auto built = host::build_component(subject.registry, method.name, {interface});
        reason = subject.as<Task>().refuses(*built.component);
        expect(reason != "", "a reason from refuses()", "empty text");
        reason = reason ? reason : refusal_of([&] { run.result = runner.run(method.name, 1); });
      });
      first_reason = first_reason ? first_reason : reason;
    }
    if (!reason) {
      return run;
    }
  }
  throw Skip{first_reason ? "it refuses: " + *first_reason : "none is installed"};
}

void expect_tunable_lists(const Subject& subject) {
  const auto instance = subject.registered.create();
  Schema schema;
  instance->declare(schema);
  for (const std::string& name : subject.as<Task>().tunable_parameters()) {
    const Parameter* parameter = schema.find(name);
    expect(parameter != nullptr && parameter->is_list,
           "a parameter " + in_quotes(name) + " that takes a list",
           parameter == nullptr ? "no such parameter" : "one that takes a single value");
  }
}

}  // namespace

void check_task(const Subject& subject) {
  Checks& checks = subject.checks;
  checks.run_if(!subject.as<Task>().tunable_parameters().empty(), "tunable_parameters() is empty",
                "tunable parameters", [&] { expect_tunable_lists(subject); });
  const TaskRunner runner(subject);
  const int failed = checks.tally().failed;
  std::vector<TaskRun> runs;
  for (const std::string interface :
       {Distance::kInterface, Dictionary::kInterface, GraphKernel::kInterface}) {
    checks.run("runs on a " + host::spoken(interface),
               [&] { runs.push_back(first_run(subject, runner, interface)); });
  }
  if (runs.empty()) {
    if (checks.tally().failed == failed) {
      checks.run("runs on some method", [] {
        throw Violation{"it to take an installed method; give it what it needs with --set",
                        "the refusals above"};
      });
    }
    checks.skip("the other checks", "they need a method that it runs on");
    return;
  }
  const auto again = [&](int threads, const char* as) {
    return each(runs, [&runner, threads, as](const TaskRun& run) {
      expect_same(runner.run(run.method, threads), run.result, as);
    });
  };
  const bool repeats = checks.run("repeatability", again(1, "as in the first run"));
  checks.run_if(repeats, "it needs repeatability", "any schedule", again(4, "as on one thread"));
}

}  // namespace gromlet::conformance
