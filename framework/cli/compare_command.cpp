#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <gromlet/table.hpp>
#include <gromlet/text.hpp>

#include "core/yaml.hpp"
#include "environment.hpp"
#include "io/json.hpp"
#include "report/comparison.hpp"
#include "report/league.hpp"

namespace gromlet::cli {
namespace {

namespace fs = std::filesystem;

Value json_in(const fs::path& file) { return parse_json(read_text(file), file); }

std::string data_name(const Value& data) {
  for (const char* key : {"name", "path", "use"}) {
    if (const Value* value = data.find(key);
        value != nullptr && value->is_scalar() && !value->text().empty()) {
      return fs::path(value->text()).filename();
    }
  }
  return "";
}

/// Adds the score in each fold, and which graphs those tested.
void add_folds(const fs::path& folder, report::Standing& standing) {
  if (!fs::exists(folder / "folds.json") || !fs::exists(folder / "test_predictions.csv")) {
    return;
  }
  const Value folds = json_in(folder / "folds.json");
  for (const Value& fold : folds.items()) {
    if (const Value* value = fold.find(standing.score.metric)) {
      standing.folds.push_back(value->real());
      standing.test_share +=
          fold.at("test_graphs").real() / fold.at("training_graphs").real() / folds.items().size();
    }
  }
  const Table table(read_text(folder / "test_predictions.csv"), folder / "test_predictions.csv",
                    [](const auto& /*keys*/) { return true; });
  for (std::size_t row = 0; row < table.size(); ++row) {
    for (const char* column : {"graph", "repeat", "fold"}) {
      standing.fold_key.append(table.cell(row, table.find({column}).value_or(0))).push_back(',');
    }
  }
}

/// Those of its row and its column. Swept data and seeds make columns, and other swept values rows.
std::pair<std::string, std::string> names_of(const Value& result, const Value& settings,
                                             const std::string& data) {
  std::vector<std::string> method = {result.at("method").text()};
  std::vector<std::string> set(data.empty() ? 0 : 1, data);
  for (const auto& [key, swept, where] : settings.members()) {
    if (key == "data" || key == "data.name" || key == "data.path") {
      set.push_back(swept.is_scalar() ? fs::path(swept.text()).filename().string()
                                      : data_name(swept));
    } else {
      (key == "seed" || key.starts_with("data.") ? set : method)
          .push_back(key + "=" + report::value_text(swept));
    }
  }
  if (set.size() > 1 && result.at("sweep").find("data.name") != nullptr && !data.empty()) {
    set.erase(set.begin());
  }
  return {join(method, " "), join(set, " ")};
}

std::vector<report::Standing> standings_in(const fs::path& run, const Arguments& arguments) {
  if (!fs::exists(run / "results.json")) {
    throw InputError({run}, "is no run folder, for it has no results.json");
  }
  const Value results = json_in(run / "results.json").at("results");
  const std::string data =
      data_name(parse_yaml(read_text(run / "pipeline.yaml"), run / "pipeline.yaml").take("data"));
  std::vector<report::Standing> standings;
  for (const report::TaskResults& task : report::by_task(results)) {
    const std::vector<Value> settings = report::settings_of(task);
    for (std::size_t row = 0;
         row < settings.size() && (arguments.task.empty() || arguments.task == task.task); ++row) {
      const Value& result = *task.results[row];
      const std::vector<DeclaredScore> scores = scores_in_result(result);
      const auto score = arguments.metric.empty()
                             ? scores.begin()
                             : std::ranges::find(scores, arguments.metric, &DeclaredScore::metric);
      const auto value =
          score == scores.end() ? std::nullopt : report::metric_of(result, score->metric);
      if (!value) {
        continue;
      }
      auto [method, set] = names_of(result, settings[row], data);
      standings.push_back({std::move(method), std::move(set), *score, *value});
      add_folds(run / result.at("folder").text(), standings.back());
    }
    if (!standings.empty()) {
      return standings;
    }
  }
  throw InputError({run},
                   "has no such score; it needs a task such as classify or regress, and --task and "
                   "--metric must fit");
}

}  // namespace

void compare(const Arguments& arguments) {
  std::vector<report::Standing> all;
  for (const std::string& run : arguments.runs) {
    for (report::Standing& standing : standings_in(run, arguments)) {
      if (std::ranges::any_of(all, [&](auto& other) {
            return other.data == standing.data && other.score.metric != standing.score.metric;
          })) {
        standing.data += " in " + run;
      }
      while (std::ranges::any_of(all, [&](auto& other) {
        return other.data == standing.data && other.method == standing.method;
      })) {
        standing.method += " in " + run;
      }
      all.push_back(std::move(standing));
    }
  }
  fmt::print("{}", report::league_table(all, arguments.format.empty() ? "text" : arguments.format));
}

}  // namespace gromlet::cli
