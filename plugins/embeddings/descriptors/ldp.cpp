// The local degree profile (Cai and Wang, 2018), with each degree d as log(1 + d).

#include <array>
#include <cmath>
#include <gromlet/interfaces/graph_embedding.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/scores.hpp>

#include "histogram.hpp"

namespace gromlet::descriptors {
namespace {

constexpr std::array kStatistics = {"degree", "least", "greatest", "mean", "spread"};

/// All are 0 for a node without neighbours.
std::array<double, kStatistics.size()> profile_of(double own, std::span<const double> around) {
  if (around.empty()) {
    return {};
  }
  const double mean = mean_of(around);
  double variance = 0;
  for (const double value : around) {
    variance += (value - mean) * (value - mean) / around.size();
  }
  return {own, std::ranges::min(around), std::ranges::max(around), mean, std::sqrt(variance)};
}

class Ldp final : public FixedEmbedding {
 public:
  bool yields_its_name() const override { return true; }

  void declare(Schema& schema) override {
    schema.parameter("bins", bins_, "Of each of the five histograms.").at_least(1).at_most(100'000);
    schema
        .parameter("reach", reach_,
                   "The end of the bins, as log(1 + degree). The last also takes all beyond.")
        .above(0);
  }

  std::vector<std::string> column_names(Index /*dense*/, Index /*indicators*/) const override {
    std::vector<std::string> names;
    for (const char* statistic : kStatistics) {
      names = numbered_header(std::move(names), statistic, bins_);
    }
    return names;
  }

  void embed(const Graph& graph, std::span<double> row) const override {
    std::vector<double> degrees(graph.nodes());
    for (Index node = 0; node < graph.nodes(); ++node) {
      degrees[node] = std::log1p(graph.adjacency.degree(node));
    }
    std::vector<double> around;
    for (Index node = 0; node < graph.nodes(); ++node) {
      around.clear();
      for (const int other : graph.adjacency.neighbors(node)) {
        around.push_back(degrees[other]);
      }
      std::size_t first = 0;
      for (const double value : profile_of(degrees[node], around)) {
        count_in(row.subspan(first, bins_), reach_, value);
        first += bins_;
      }
    }
  }

 private:
  int bins_ = 32;
  double reach_ = 5;
};

GROMLET_COMPONENT(
    Ldp, "ldp",
    "Histograms of the nodes' degrees, and of statistics of their neighbours' degrees.");

}  // namespace
}  // namespace gromlet::descriptors
