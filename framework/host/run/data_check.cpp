#include "host/run/data_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/text.hpp>

#include "core/failure.hpp"
#include "core/yaml.hpp"
#include "host/data/lookalike.hpp"
#include "host/run/planned_candidate.hpp"

namespace gromlet::host {
namespace {

/// Adds each new reason once, under the first job that meets it.
void check_setup(const Setup& setup, const Registry& registry, const Dataset& data,
                 std::vector<std::string>& obstacles) {
  for (const JobPlan& job : setup.jobs) {
    std::string reason;
    try {
      as_job(job, setup, [&] {
        for (const TunePoint& point : setup.tune_points) {
          try {
            check_job(job.task.as<Task>(), point.method, registry, data);
          } catch (const InputError& error) {
            reason = error.what();
            throw;
          }
        }
        return Value();
      });
    } catch (const InputError& error) {
      if (std::ranges::none_of(obstacles, [&](const std::string& earlier) {
            return earlier.find(reason) != std::string::npos;
          })) {
        obstacles.emplace_back(error.what());
      }
    }
  }
}

}  // namespace

void check_job(const Task& task, const MethodPlan& method, const Registry& registry,
               const Dataset& data) {
  const DataOutline& outline = data.outline();
  task.check_data(outline);
  for (const Built& step : feature_steps(method, registry, data)) {
    step.component->check_data(outline);
  }
  // A saved model has been trained, so it does not need what training would.
  if (!method.saved) {
    method.method.component->check_data(outline);
  }
  task.check_job(*method.method.component, outline);
}

Value as_job(const JobPlan& job, const Setup& setup, const std::function<Value()>& work) {
  const std::string lead = fmt::format("{} on the method {} ({}): ", job.task.name,
                                       in_quotes(setup.name), setup.method.method.name);
  try {
    return work();
  } catch (const Interrupted&) {
    throw;
  } catch (const BlamedInputError& error) {
    const bool is_in_lead = error.culprit == setup.method.method.component->title();
    throw InputError(lead + error.what() + (is_in_lead ? "" : " (from " + error.culprit + ")"));
  } catch (const InputError& error) {
    throw InputError(lead + error.what());
  } catch (...) {
    throw ComponentFailure(lead + current_message());
  }
}

void warn_of_ignored_parts(const std::string& method, GraphParts used, const Dataset& data,
                           Context& context) {
  if (data.outline().parts.structure && !used.structure) {
    context.warn(method +
                 " sees the edges, and not the data's own structure of distances; the "
                 "source's keys say which nodes are joined");
  }
  const GraphParts ignored = (data.plan().source.parts & data.outline().parts).without(used);
  if (ignored.any()) {
    context.warn(
        fmt::format("{} ignores the data's {}; {}", method, join(ignored.names(), " and "),
                    ignored.edge_labels
                        ? "set 'edge_labels: true' on a method or a feature step that has that key"
                        : "choose a method that uses that, or do not ask for it"));
  }
}

void check_data(const Pipeline& pipeline, const Dataset* first, int threads, Console& console) {
  std::vector<std::string> obstacles;
  // Each data set is read once, for all the setups that name it.
  std::vector<std::pair<std::string, std::vector<const Setup*>>> users;
  for (const Setup& setup : pipeline.setups) {
    const std::string key = to_flow_yaml(setup.data.resolved());
    const auto known = std::ranges::find(users, key, &decltype(users)::value_type::first);
    (known != users.end() ? *known : users.emplace_back(key, 0)).second.push_back(&setup);
  }
  for (const auto& [key, setups] : users) {
    Runtime runtime(console, threads, setups.front()->seed);
    std::optional<Dataset> own;
    const bool is_read = first != nullptr && key == users.front().first;
    const Dataset& data = is_read ? *first : own.emplace(setups.front()->data, runtime);
    for (const Setup* setup : data.size() > 0 ? setups : std::vector<const Setup*>()) {
      check_setup(*setup, pipeline.registry, data, obstacles);
      warn_of_ignored_parts("the method " + in_quotes(setup->name), setup->parts_used(), data,
                            runtime);
      if (setup->method.saved) {
        warn_if_unlike(setup->method.saved->data, data, runtime);
      }
    }
  }
  if (!obstacles.empty()) {
    throw InputError(join(obstacles, "\n"));
  }
}

}  // namespace gromlet::host
