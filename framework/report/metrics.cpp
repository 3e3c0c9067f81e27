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

bool is_score(const std::string& name, const std::vector<std::string>& all_names) {
  constexpr std::array kUsual = {"accuracy", "balanced_accuracy", "rand_index", "ari", "nmi",
                                 "auc"};
  return std::ranges::count(kUsual, name) > 0 ||
         std::ranges::count(all_names, name + "_chance") > 0;
}

std::vector<std::string> baselines_of(const std::string& score) {
  if (score == "accuracy") {
    return {"accuracy_chance", "majority"};
  }
  if (score == "auc") {
    return {"auc_chance", "auc_common_neighbors"};
  }
  return {score + "_chance"};
}

std::optional<double> chance_of(const Value& result, const std::string& score) {
  if (const auto reported = metric_of(result, score + "_chance")) {
    return reported;
  }
  if (score == "accuracy") {
    return metric_of(result, "majority");
  }
  const Value* classes = result.at("metrics").find("classes");
  if (score == "balanced_accuracy" && classes != nullptr && !classes->items().empty()) {
    return 1.0 / classes->items().size();
  }
  if (score == "auc" || score == "ari") {
    return score == "auc" ? 0.5 : 0.0;
  }
  return std::nullopt;
}

std::optional<double> spread_of(const Value& result, const std::string& name) {
  // One split has no spread, although its standard deviation is 0.
  return metric_of(result, "folds") == 1 ? std::nullopt : metric_of(result, name + "_spread");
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
    const std::vector<std::string> names = metric_names(task.results);
    return std::ranges::any_of(names, [&](const auto& name) { return is_score(name, names); });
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
