#include "figures.hpp"

#include <algorithm>
#include <gromlet/toolkit/scores.hpp>

namespace gromlet::predict {
namespace {

constexpr Index kMostShown = 8;

/// Each graph's probability of the class, and whether it has it; the likeliest first.
std::vector<std::pair<double, bool>> ranked_for(const Scored& scored, Index column) {
  const auto [own, others] = scored.sides_of(column);
  std::vector<std::pair<double, bool>> ranked;
  for (const double score : own) {
    ranked.emplace_back(score, true);
  }
  for (const double score : others) {
    ranked.emplace_back(score, false);
  }
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<double, bool>::first);
  return ranked;
}

Curve roc_curve(std::span<const std::pair<double, bool>> ranked, const std::string& name) {
  const double positives = std::ranges::count(ranked, true, &std::pair<double, bool>::second);
  Curve curve{name, {0}, {0}};
  double found = 0;
  for (std::size_t i = 0; i < ranked.size(); ++i) {
    found += ranked[i].second ? 1 : 0;
    if (i + 1 == ranked.size() || ranked[i + 1].first != ranked[i].first) {
      curve.x.push_back((i + 1 - found) / (ranked.size() - positives));
      curve.y.push_back(found / positives);
    }
  }
  return curve;
}

/// In bins that are equally wide, without those of a few graphs.
Curve calibration_curve(std::span<const std::pair<double, bool>> ranked, const std::string& name) {
  constexpr std::size_t kFewest = 5;
  const double bins = std::clamp<std::size_t>(ranked.size() / 40, 3, 10);
  Curve curve{name};
  std::vector<double> said;
  double right = 0;
  for (std::size_t i = 0; i < ranked.size(); ++i) {
    said.push_back(ranked[i].first);
    right += ranked[i].second ? 1 : 0;
    const bool ends_bin = i + 1 == ranked.size() ||
                          std::ceil(bins * ranked[i + 1].first) < std::ceil(bins * ranked[i].first);
    if (ends_bin && said.size() >= kFewest) {
      curve.x.push_back(mean_of(said));
      curve.y.push_back(right / said.size());
      said.clear();
      right = 0;
    }
  }
  return curve;
}

Curve diagonal(double low, double high) {
  constexpr int kSteps = 10;  // More than an axis would take for its ticks.
  Curve line{.baseline = true};
  for (int step = 0; step <= kSteps; ++step) {
    line.x.push_back(std::lerp(low, high, 1.0 * step / kSteps));
  }
  line.y = line.x;
  return line;
}

}  // namespace

Figure probability_figure(const Scored& scored) {
  const Targets& targets = scored.targets;
  CurvePlot roc{.x_title = "false positive rate",
                .curves = {diagonal(0, 1)},
                .y_title = "true positive rate"};
  CurvePlot calibration{
      .x_title = "predicted probability", .curves = {diagonal(0, 1)}, .y_title = "observed share"};
  for (Index column = 0; column < std::min(targets.count(), kMostShown); ++column) {
    if (targets.count() > 2 || column == positive_class(targets)) {
      const auto ranked = ranked_for(scored, column);
      roc.curves.push_back(roc_curve(ranked, "class " + targets.names[column]));
      calibration.curves.push_back(calibration_curve(ranked, "class " + targets.names[column]));
    }
  }
  return {"probabilities",
          "ROC and calibration",
          std::string("Each class against the rest, on the test graphs. Probabilities can be "
                      "trusted where the right-hand curve follows the diagonal.") +
              (targets.count() > kMostShown ? " These are the first 8 classes." : ""),
          {{roc, "ROC"}, {calibration, "calibration"}},
          2};
}

Figure response_figure(const Scored& scored, std::span<const Graph> graphs) {
  const Targets& targets = scored.targets;
  const std::vector<int> shown =
      spread_sample(std::ssize(scored.graphs), ScatterPlot::kMostPoints / 2, 0);
  Figure figure{"predicted",
                "Predicted against true",
                "It shows " + sample_phrase(std::ssize(shown), std::ssize(scored.graphs)) +
                    " that were tested. Hover over a point for its name." +
                    (targets.count() > kMostShown ? " These are the first 8 responses." : ""),
                {},
                2};
  for (Index response = 0; response < std::min(targets.count(), kMostShown); ++response) {
    Curve points{.dots = true};
    for (const int i : shown) {
      if (const int graph = scored.graphs[i]; targets.is_known(graph, response)) {
        points.x.push_back(targets.values(graph, response));
        points.y.push_back(scored.guesses.scores(i, response));
        points.point_names.push_back(graphs[graph].id);
      }
    }
    if (!points.x.empty()) {
      const auto [low, high] = std::ranges::minmax(points.x);
      figure.panels.push_back(
          {CurvePlot{
               .x_title = "true", .curves = {diagonal(low, high), points}, .y_title = "predicted"},
           targets.names[response]});
    }
  }
  return figure;
}

}  // namespace gromlet::predict
