#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <gromlet/text.hpp>
#include <limits>

#include "environment.hpp"
#include "host/run/data_check.hpp"
#include "host/run/runner.hpp"
#include "host/store/run_folder.hpp"
#include "learning.hpp"
#include "report/comparison.hpp"
#include "report/html_reporter.hpp"

namespace gromlet::cli {
namespace {

/// The metrics that are single values.
std::string metrics_line(const Value& metrics) {
  std::vector<std::string> parts;
  for (const auto& [name, value, where] : metrics.members()) {
    if (value.kind() == Value::Kind::kReal) {
      parts.push_back(fmt::format("{} {:.6g}", name, value.real()));
    } else if (value.is_scalar()) {
      parts.push_back(name + " " + value.text());
    }
  }
  return join(parts);
}

/// Files and pipes get each row on one line.
long terminal_width() {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0
             ? size.ws_col
             : std::numeric_limits<long>::max();
}

host::Earlier earlier_run(const Arguments& arguments) {
  if (arguments.resume) {
    return host::Earlier::kResume;
  }
  return arguments.overwrite ? host::Earlier::kOverwrite : host::Earlier::kRefuse;
}

host::Pipeline plan(const Arguments& arguments, host::Console& console) {
  host::Pipeline pipeline =
      host::plan_pipeline(host::read_pipeline(arguments.pipeline, arguments.settings));
  warn_of_problems(pipeline.registry, console);
  return pipeline;
}

/// Returns the run folder; or nothing in a process that writes none.
std::string run_and_show(const host::Pipeline& pipeline, const std::string& name,
                         const Arguments& arguments, host::Console& console) {
  std::string out = arguments.out.empty() ? host::default_run_folder(name, earlier_run(arguments))
                                          : arguments.out;
  const Value results = host::run_pipeline(
      pipeline, {out, arguments.threads, earlier_run(arguments)}, report::HtmlReporter(), console);
  if (results.is_null()) {
    return "";
  }
  fmt::print("{}", report::terminal_tables(results, terminal_width()));
  fmt::print("Results are in {0}\nThe report is {0}/report.html\n", out);
  return out;
}

}  // namespace

void run(const Arguments& arguments) {
  host::Console console = make_console(arguments);
  run_and_show(plan(arguments, console), arguments.pipeline, arguments, console);
}

void learn(const Arguments& arguments) {
  host::Console console = make_console(arguments);
  const host::Pipeline pipeline = host::plan_pipeline(learning_pipeline(arguments));
  warn_of_problems(pipeline.registry, console);
  if (const std::string out = run_and_show(pipeline, "learn", arguments, console); !out.empty()) {
    fmt::print("To predict: gromlet apply {}/auto/predictor.npz NEW --out FOLDER\n", out);
  }
}

void check(const Arguments& arguments) {
  host::Console console = make_console(arguments);
  const host::Pipeline pipeline = plan(arguments, console);
  if (arguments.reads_data) {
    host::check_data(pipeline, nullptr, 0, console);
  }
  std::size_t jobs = 0;
  for (const host::Setup& setup : pipeline.setups) {
    jobs += setup.jobs.size();
  }
  fmt::print("{}: no mistakes; {} to run\n", arguments.pipeline, counted(jobs, "job"));
}

void apply(const Arguments& arguments) {
  host::Console console = make_console(arguments);
  const host::Registry registry = make_registry(arguments);
  warn_of_problems(registry, console);
  const Value metrics =
      host::apply_model(registry, arguments.model, data_of(arguments),
                        {.csv = arguments.csv,
                         .libsvm = arguments.libsvm,
                         .node_embeddings = !arguments.no_node_embeddings},
                        {arguments.out, arguments.threads, earlier_run(arguments)}, console);
  fmt::print("{}\nResults are in {}\n", metrics_line(metrics), arguments.out);
}

}  // namespace gromlet::cli
