#include "report/league.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <map>

#include "report/text_table.hpp"

namespace gromlet::report {
namespace {

constexpr double kSignificance = 0.05;

using Rivals = std::vector<const Standing*>;

double merit_of(const Standing* standing) {
  return standing->score.better == DeclaredScore::Better::kLower ? -standing->value
                                                                 : standing->value;
}

/// Nadeau and Bengio's paired t-test, which allows for the overlap of the training sets.
double corrected_p(const Standing& first, const Standing& second) {
  const double count = std::ssize(first.folds);
  double mean = 0;
  double variance = 0;
  for (std::size_t i = 0; i < first.folds.size(); ++i) {
    mean += (first.folds[i] - second.folds[i]) / count;
  }
  for (std::size_t i = 0; i < first.folds.size(); ++i) {
    variance += std::pow(first.folds[i] - second.folds[i] - mean, 2) / (count - 1);
  }
  if (variance == 0) {
    return mean == 0 ? 1 : 0;
  }
  const double t = std::abs(mean) / std::sqrt((1 / count + first.test_share) * variance);
  return 2 * boost::math::cdf(boost::math::students_t(count - 1), -t);
}

/// For each rival that shares its folds with `best`, after Holm's correction for their number.
std::map<const Standing*, double> p_values(const Rivals& rivals, const Standing* best) {
  std::vector<std::pair<double, const Standing*>> tests;
  for (const Standing* other : rivals) {
    if (other != best && best->folds.size() > 1 && other->folds.size() == best->folds.size() &&
        other->fold_key == best->fold_key) {
      tests.emplace_back(corrected_p(*best, *other), other);
    }
  }
  std::ranges::sort(tests);
  std::map<const Standing*, double> corrected;
  double highest = 0;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    corrected[tests[i].second] = highest =
        std::clamp((tests.size() - i) * tests[i].first, highest, 1.0);
  }
  return corrected;
}

std::vector<std::string> in_order(const std::vector<Standing>& standings,
                                  std::string Standing::*name) {
  std::vector<std::string> names;
  for (const Standing& standing : standings) {
    if (std::ranges::count(names, standing.*name) == 0) {
      names.push_back(standing.*name);
    }
  }
  return names;
}

/// Only the methods that ran on every data set are ranked. Ties share their ranks.
std::map<std::string, double> mean_ranks(const std::vector<Standing>& standings, Index sets) {
  const auto is_ranked = [&](const Standing& one) {
    return std::ranges::count(standings, one.method, &Standing::method) == sets;
  };
  std::map<std::string, double> ranks;
  for (const Standing& own : standings) {
    double rank = 0.5;
    for (const Standing& other : standings) {
      if (other.data == own.data && is_ranked(other) && merit_of(&other) >= merit_of(&own)) {
        rank += other.value == own.value ? 0.5 : 1;
      }
    }
    if (is_ranked(own)) {
      ranks[own.method] += rank / sets;
    }
  }
  return ranks;
}

std::string in_full(std::optional<double> number) {
  return number ? fmt::format("{}", *number) : "";
}

std::string in_brief(const Standing& own, std::optional<double> p) {
  const auto spell = [&](double value) {
    return own.score.is_fraction ? fmt::format("{:.3f}", value) : fmt::format("{:#.3g}", value);
  };
  return spell(own.value) + (own.score.spread ? " ± " + spell(*own.score.spread) : "") +
         (p ? fmt::format(" (p {:.2g}{})", *p, *p < kSignificance ? ", worse" : "") : "");
}

/// In CSV, each number gets a column of its own.
void add_columns(const Rivals& rivals, const std::vector<std::string>& methods, bool is_csv,
                 TextTable& table) {
  const Standing* best = std::ranges::max(rivals, {}, merit_of);
  const auto tested = p_values(rivals, best);
  const std::string title = best->data + " " + best->score.metric;
  table[0].push_back({title});
  if (is_csv) {
    table[0].insert(table[0].end(), {{title + " spread"}, {title + " p"}});
  }
  for (std::size_t row = 0; row < methods.size(); ++row) {
    std::vector<TextCell>& cells = table[row + 1];
    if (const auto found = std::ranges::find(rivals, methods[row], &Standing::method);
        found != rivals.end()) {
      const Standing* own = *found;
      const auto p = tested.contains(own) ? std::optional(tested.at(own)) : std::nullopt;
      if (is_csv) {
        cells.insert(cells.end(),
                     {{in_full(own->value)}, {in_full(own->score.spread)}, {in_full(p)}});
      } else {
        cells.push_back({in_brief(*own, p), own->value == best->value && rivals.size() > 1});
      }
    }
    cells.resize(table[0].size());
  }
}

}  // namespace

std::string league_table(const std::vector<Standing>& standings, const std::string& format) {
  const std::vector<std::string> methods = in_order(standings, &Standing::method);
  const std::vector<std::string> sets = in_order(standings, &Standing::data);
  TextTable table = {{{"method"}}};
  for (const std::string& method : methods) {
    table.push_back({{method}});
  }
  for (const std::string& data : sets) {
    Rivals rivals;
    for (const Standing& standing : standings) {
      if (standing.data == data) {
        rivals.push_back(&standing);
      }
    }
    add_columns(rivals, methods, format == "csv", table);
  }
  const auto ranks = mean_ranks(standings, std::ssize(sets));
  table[0].push_back({"mean rank"});
  for (std::size_t row = 0; row < methods.size(); ++row) {
    table[row + 1].push_back(
        {ranks.contains(methods[row]) ? fmt::format("{:.2f}", ranks.at(methods[row])) : ""});
  }
  return spelled_as(table, format);
}

}  // namespace gromlet::report
