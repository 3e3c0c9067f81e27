// FEATHER (Rozemberczki and Sarkar, 2020): the characteristic function of a signal on the nodes, at
// the end of random walks of each length.

#include <fmt/core.h>

#include <cmath>
#include <complex>
#include <gromlet/interfaces/graph_embedding.hpp>
#include <gromlet/plugin.hpp>
#include <utility>

namespace gromlet::descriptors {
namespace {

constexpr Index kStructuralSignals = 2;

/// A row for each length: where a walk from a random node ends. It stays at a node without edges.
Matrix walk_ends(const Graph& graph, int steps) {
  const Adjacency& adjacency = graph.adjacency;
  std::vector<double> strengths(graph.nodes());
  for (Index node = 0; node < graph.nodes(); ++node) {
    for (const double weight : adjacency.weights(node)) {
      strengths[node] += std::abs(weight);
    }
  }
  Matrix ends(steps, graph.nodes());
  const std::vector<double> start = graph.masses();
  for (int step = 0; step < steps; ++step) {
    const std::span<const double> before =
        step == 0 ? std::span(start) : std::as_const(ends).row(step - 1);
    for (Index node = 0; node < graph.nodes(); ++node) {
      if (strengths[node] == 0) {
        ends(step, node) += before[node];
        continue;
      }
      const double share = before[node] / strengths[node];
      for (Index at = 0; at < adjacency.degree(node); ++at) {
        ends(step, adjacency.neighbors(node)[at]) += share * std::abs(adjacency.weights(node)[at]);
      }
    }
  }
  return ends;
}

/// A row for each node: log(1 + degree), and the clustering coefficient.
Matrix structural_signals(const Adjacency& adjacency) {
  Matrix signals(adjacency.nodes(), kStructuralSignals);
  std::vector<Index> neighbor_of(adjacency.nodes(), -1);
  for (Index node = 0; node < adjacency.nodes(); ++node) {
    for (const int other : adjacency.neighbors(node)) {
      neighbor_of[other] = node;
    }
    Index links = 0;
    for (const int other : adjacency.neighbors(node)) {
      for (const int third : adjacency.neighbors(other)) {
        links += neighbor_of[third] == node ? 1 : 0;
      }
    }
    const double degree = adjacency.degree(node);
    signals(node, 0) = std::log1p(degree);
    signals(node, 1) = links > 0 ? links / (degree * (degree - 1)) : 0;
  }
  return signals;
}

class Feather final : public FixedEmbedding {
 public:
  bool yields_its_name() const override { return true; }

  void declare(Schema& schema) override {
    schema.parameter("steps", steps_, "The longest walks.").at_least(1).at_most(100);
    schema.parameter("points", points_, "Evenly spaced values of theta.").at_least(1).at_most(1000);
    schema.parameter("theta", theta_, "The greatest of them.").above(0).at_most(1e6);
    schema.parameter("node_features", node_features_,
                     "The nodes' features are signals too, beside degree and clustering.");
  }

  std::vector<std::string> column_names(Index dense, Index indicators) const override {
    std::vector<std::string> names;
    for (const std::string& signal :
         numbered_header({"degree", "clustering"}, "feature", node_features_ ? dense : 0)) {
      for (int step = 1; step <= steps_; ++step) {
        for (const char* part : {"cos", "sin"}) {
          names = numbered_header(std::move(names), fmt::format("{}_step{}_{}", signal, step, part),
                                  points_);
        }
      }
    }
    for (Index label = 0; node_features_ && label < indicators; ++label) {
      for (int step = 1; step <= steps_; ++step) {
        names.push_back(fmt::format("label{}_step{}", label, step));
      }
    }
    return names;
  }

  void embed(const Graph& graph, std::span<double> row) const override {
    const Matrix ends = walk_ends(graph, steps_);
    row = add_signals(structural_signals(graph.adjacency), ends, row);
    if (!node_features_) {
      return;
    }
    row = add_signals(graph.features.dense, ends, row);
    // For a signal of 0 and 1, all the points say the same, so one column has their distances.
    double squared_scale = 0;
    for (int point = 1; point <= points_; ++point) {
      squared_scale += 2 - 2 * std::cos(theta_ * point / points_);
    }
    for (const auto& [node, label, value] : graph.features.indicators) {
      for (int step = 0; label < graph.features.indicator_columns && step < steps_; ++step) {
        row[label * steps_ + step] += std::sqrt(squared_scale) * value * ends(step, node);
      }
    }
  }

 private:
  /// Returns the rest of the row.
  std::span<double> add_signals(const Matrix& signals, const Matrix& ends,
                                std::span<double> row) const {
    const Index width = Index{2} * points_;
    std::vector<double> waves(width);
    for (Index signal = 0; signal < signals.columns();
         ++signal, row = row.subspan(steps_ * width)) {
      for (Index node = 0; node < signals.rows(); ++node) {
        const std::complex<double> turn = std::polar(1.0, signals(node, signal) * theta_ / points_);
        std::complex<double> wave = 1;
        for (int point = 0; point < points_; ++point) {
          wave *= turn;
          waves[point] = wave.real();
          waves[points_ + point] = wave.imag();
        }
        for (int step = 0; step < steps_; ++step) {
          const double share = ends(step, node);
          for (Index at = 0; at < width; ++at) {
            row[step * width + at] += share * waves[at];
          }
        }
      }
    }
    return row;
  }

  int steps_ = 5;
  int points_ = 25;
  double theta_ = 2.5;
  bool node_features_ = true;
};

GROMLET_COMPONENT(
    Feather, "feather",
    "Characteristic functions of degree, clustering and features along random walks.");

}  // namespace
}  // namespace gromlet::descriptors
