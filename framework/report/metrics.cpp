#include "report/metrics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <gromlet/words.hpp>

#include "core/yaml.hpp"

namespace gromlet::report {

std::optional<double> metric_of(const Value& result, const std::string& name) {
  const Value* value = result.at("metrics").find(name);
  if (value == nullptr || !value->is_number() || !std::isfinite(value->real())) {
    return std::nullopt;
  }
  return value->real();
}

std::vector<std::string> metric_names(const std::vector<const Value*>& results) {
  std::vector<std::string> names;
  for (const Value* result : results) {
    for (const Value::Member& metric : result->at("metrics").members()) {
      if (metric.value.is_scalar() && std::ranges::count(names, metric.key) == 0) {
        names.push_back(metric.key);
      }
    }
  }
  return names;
}

std::optional<DeclaredScore> score_of(const Value& result, const std::string& name) {
  const std::vector<DeclaredScore> scores = scores_in_result(result);
  const auto found = std::ranges::find(scores, name, &DeclaredScore::metric);
  return found != scores.end() ? std::optional(*found) : std::nullopt;
}

std::optional<DeclaredScore> score_of(const std::vector<const Value*>& results,
                                      const std::string& name) {
  for (const Value* result : results) {
    if (auto score = score_of(*result, name)) {
      return score;
    }
  }
  return std::nullopt;
}

std::optional<double> chance_of(const Value& result, const std::string& name) {
  return score_of(result, name).value_or(DeclaredScore()).chance;
}

std::optional<double> spread_of(const Value& result, const std::string& name) {
  const auto score = score_of(result, name);
  return score ? score->spread : metric_of(result, name + "_spread");
}

std::vector<TaskResults> by_task(const Value& results) {
  std::vector<TaskResults> tasks;
  for (const Value& result : results.items()) {
    const std::string& task = result.at("task").text();
    const auto found = std::ranges::find(tasks, task, &TaskResults::task);
    (found != tasks.end() ? *found : tasks.emplace_back(TaskResults{task, {}}))
        .results.push_back(&result);
  }
  std::stable_partition(tasks.begin(), tasks.end(), [](const TaskResults& task) {
    return std::ranges::any_of(
        task.results, [](const Value* result) { return !scores_in_result(*result).empty(); });
  });
  return tasks;
}

Value swept_values(const Value& result) {
  const std::string method = "methods." + result.at("method").text() + ".";
  Value values = Value::map();
  for (const auto& [path, value, where] : result.at("sweep").members()) {
    std::string key = path;
    if (path + "." == method) {
      key = "use";
    } else if (path.starts_with(method)) {
      key = path.substr(method.size());
    } else if (path.starts_with("tasks.")) {
      key = path.substr(path.find('.', path.find('.') + 1) + 1);
    }
    values.set(values.find(key) == nullptr ? key : path, value);
  }
  return values;
}

std::string setting_text(const Value& values) {
  std::vector<std::string> parts;
  for (const Value::Member& member : values.members()) {
    parts.push_back(member.key + "=" + value_text(member.value));
  }
  return join(parts);
}

std::string value_text(const Value& value) {
  if (const Value* use = value.find("use"); use != nullptr && use->is_scalar()) {
    Value rest = value;
    rest.take("use");
    return use->text() + (rest.members().empty() ? "" : " " + to_flow_yaml(rest));
  }
  return value.is_scalar() ? value.text() : to_flow_yaml(value);
}

}  // namespace gromlet::report
