#include <cmath>
#include <gromlet/declared_score.hpp>
#include <map>

namespace gromlet {
namespace {

std::optional<double> finite_number(const Value& map, const std::string& key) {
  const Value* value = map.find(key);
  return value != nullptr && value->is_number() && std::isfinite(value->real())
             ? std::optional(value->real())
             : std::nullopt;
}

Value number_or_null(std::optional<double> number) { return number ? Value(*number) : Value(); }

}  // namespace

Value stored_scores(const std::vector<DeclaredScore>& scores) {
  Value stored = Value::map();
  for (const DeclaredScore& score : scores) {
    stored.set(
        score.metric,
        Value::map({{"better", score.better == DeclaredScore::Better::kLower ? "lower" : "higher"},
                    {"chance", number_or_null(score.chance)},
                    {"spread", number_or_null(score.spread)},
                    {"baselines", score.baselines},
                    {"fraction", score.is_fraction}}));
  }
  return stored;
}

std::vector<DeclaredScore> scores_in_result(const Value& result) {
  if (result.find("scores") == nullptr) {
    return scores_implied_by_names(result.at("metrics"));
  }
  std::vector<DeclaredScore> scores;
  for (const auto& [metric, stored, where] : result.at("scores").members()) {
    const bool is_lower = stored.at("better").text() == "lower";
    scores.push_back(
        {.metric = metric,
         .better = is_lower ? DeclaredScore::Better::kLower : DeclaredScore::Better::kHigher,
         .chance = finite_number(stored, "chance"),
         .spread = finite_number(stored, "spread"),
         .is_fraction = stored.at("fraction").boolean()});
    for (const Value& baseline : stored.at("baselines").items()) {
      scores.back().baselines.push_back(baseline.text());
    }
  }
  return scores;
}

std::vector<DeclaredScore> scores_implied_by_names(const Value& metrics) {
  const Value* classes = metrics.find("classes");
  const double class_count = classes != nullptr ? classes->items().size() : 0;
  const std::map<std::string, DeclaredScore> usual = {
      {"accuracy", {"", {}, finite_number(metrics, "majority"), {}, {"majority"}}},
      {"balanced_accuracy",
       {"", {}, class_count > 0 ? std::optional(1 / class_count) : std::nullopt}},
      {"rand_index", {}},
      {"ari", {"", {}, 0.0}},
      {"nmi", {}},
      {"auc", {"", {}, 0.5, {}, {"auc_common_neighbors"}}}};
  std::vector<DeclaredScore> scores;
  for (const auto& [name, value, where] : metrics.members()) {
    const std::optional<double> own_chance = finite_number(metrics, name + "_chance");
    if (!own_chance && !usual.contains(name)) {
      continue;
    }
    DeclaredScore& score =
        scores.emplace_back(usual.contains(name) ? usual.at(name) : DeclaredScore());
    score.metric = name;
    if (own_chance) {
      score.chance = own_chance;
      score.baselines.insert(score.baselines.begin(), name + "_chance");
    }
    if (finite_number(metrics, "folds") != 1) {
      score.spread = finite_number(metrics, name + "_spread");
    }
  }
  return scores;
}

}  // namespace gromlet
