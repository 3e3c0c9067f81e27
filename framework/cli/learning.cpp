#include "learning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/graph_details.hpp>
#include <gromlet/text.hpp>
#include <gromlet/toolkit/classes.hpp>
#include <map>
#include <set>
#include <sstream>

#include "core/yaml.hpp"
#include "environment.hpp"
#include "host/data/dataset.hpp"
#include "host/exec/runtime.hpp"
#include "host/plan/pipeline_keys.hpp"
#include "host/plan/settings.hpp"

namespace gromlet::cli {
namespace {

constexpr const char* kForResponses = R"(
methods: {auto: auto}
tasks: [{use: regress}, {use: train, predict: response}]
)";
constexpr const char* kForClasses = R"(
methods: {auto: auto}
tasks: [{use: classify}, {use: train, predict: class}]
)";

/// What a first reading found to predict.
struct Sighting {
  Index classes = 0;
  bool are_classes_real = false;
  Index labeled = 0;
  Index largest_class = 0;
  bool has_split = false;
  std::map<std::string, std::set<double>> responses = {};
  Index with_response = 0;

  /// A few whole numbers, such as 0 and 1, are classes.
  bool has_measurements() const {
    constexpr std::size_t kFewClasses = 10;
    return std::ranges::any_of(responses, [](const auto& response) {
      return response.second.size() > kFewClasses ||
             std::ranges::any_of(response.second,
                                 [](double value) { return value != std::floor(value); });
    });
  }
};

/// Its warnings are left to the run, which reads the data again.
Sighting sight(const Value& data, const host::Registry& registry) {
  host::Mistakes mistakes;
  host::DataPlan plan = host::plan_data(data, {registry, mistakes});
  mistakes.throw_if_any();
  plan.extra_parts.responses = true;
  std::ostringstream ignored;
  host::Console console(ignored, {.quiet = true});
  host::Runtime runtime(console, 1, 0);
  const host::Dataset graphs(plan, runtime);
  const Classes classes(graphs);
  Sighting found{classes.count(), classes.real_valued(), std::ssize(classes.labeled),
                 classes.sizes.empty() ? 0 : std::ranges::max(classes.sizes)};
  graphs.for_each([&](const Graph& graph) {
    found.has_split |= graph.split == "test";
    if (graph.details && !graph.details->responses.empty()) {
      ++found.with_response;
      for (const auto& [name, value] : graph.details->responses) {
        found.responses[name].insert(value);
      }
    }
  });
  return found;
}

/// Gives the fields their role in `data`. Returns what there is then, and whether it is responses.
std::pair<Sighting, bool> assign_fields(Value& data, const std::vector<std::string>& fields,
                                        const host::Registry& registry) {
  const auto with = [&](const char* key, const Value& value) {
    Value changed = data;
    changed.set(key, value);
    return changed;
  };
  std::optional<Sighting> as_responses;
  std::string fault;
  try {
    as_responses = sight(with("response", fields), registry);
  } catch (const InputError& error) {
    fault = error.what();
  }
  if (fields.size() == 1 && !(as_responses && as_responses->has_measurements())) {
    try {
      const Sighting as_classes = sight(with("class", fields[0]), registry);
      // Measurements with a wrong cell among them have a class for nearly every graph.
      if (fault.empty() || 2 * as_classes.classes <= as_classes.labeled + 2) {
        data = with("class", fields[0]);
        return {as_classes, false};
      }
    } catch (const InputError& error) {
      fault = fault.empty() ? error.what() : fault;
    }
  }
  if (!as_responses) {
    throw InputError(fault);
  }
  data = with("response", fields);
  return {*as_responses, true};
}

std::pair<Sighting, bool> find_target(const Value& data, const host::Registry& registry) {
  const Sighting found = sight(data, registry);
  std::vector<std::string> names;
  for (const auto& [name, values] : found.responses) {
    names.push_back(in_quotes(name));
  }
  const bool names_class = data.find("class") != nullptr || data.find("classes") != nullptr;
  const bool names_response = data.find("response") != nullptr;
  if (found.classes == 0 && names.empty()) {
    throw InputError(
        "the data has nothing to predict; name a field with --predict. 'gromlet inspect' shows the "
        "fields");
  }
  if (names.size() + (found.classes > 0 ? 1 : 0) > 1 && !names_class && !names_response) {
    throw InputError(fmt::format(
        "the data has {}the {} {}; choose with --predict FIELD. 'gromlet inspect' shows the fields",
        found.classes > 0 ? "a class and " : "", names.size() > 1 ? "responses" : "response",
        join(names)));
  }
  return {found,
          found.classes == 0 || found.are_classes_real || (names_response && !names.empty())};
}

/// Ten, but fewer where they would be empty, or slow and needless.
int folds_for(const Sighting& found, bool is_real) {
  constexpr Index kManyGraphs = 5000;
  const Index labeled =
      is_real ? std::max(found.with_response, found.are_classes_real ? found.labeled : 0)
              : found.labeled;
  return labeled > kManyGraphs ? 3
                               : static_cast<int>(std::clamp<Index>(
                                     is_real ? labeled / 2 : found.largest_class, 2, 10));
}

}  // namespace

Value learning_pipeline(const Arguments& arguments) {
  // A setting is a key of `data`, unless it starts with one of the pipeline's own.
  Arguments for_data = arguments;
  std::vector<std::string> for_pipeline;
  const host::PipelineKeys keys;
  std::erase_if(for_data.settings, [&](const std::string& setting) {
    const std::string key = setting.substr(0, setting.find_first_of(".="));
    const bool is_own = key != "data" && keys.schema.find(key) != nullptr;
    if (is_own) {
      for_pipeline.push_back(setting);
    }
    return is_own;
  });
  Value data = data_of(for_data);
  const host::Registry registry = make_registry(arguments);
  const auto [found, is_real] = arguments.fields.empty()
                                    ? find_target(data, registry)
                                    : assign_fields(data, arguments.fields, registry);

  Value pipeline = parse_yaml(is_real ? kForResponses : kForClasses, "--learn");
  pipeline.set("data", data);
  pipeline.set("plugins", arguments.plugin_folders);
  if (const int folds = folds_for(found, is_real); !found.has_split && folds != 10) {
    host::set_at_path(pipeline, "tasks.0.folds", folds);
  }
  for (const std::string& setting : for_pipeline) {
    host::apply_setting(pipeline, setting);
  }
  return pipeline;
}

}  // namespace gromlet::cli
