// The Wasserstein Weisfeiler-Lehman distance (Togninalli, Ghisu, Llinares-López, Rieck and
// Borgwardt, 2019).

#include <algorithm>
#include <cmath>
#include <gromlet/blame.hpp>
#include <gromlet/graph_details.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/numerics/graph_hashes.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/pairwise_kit.hpp>

namespace gromlet {
namespace {

struct NodeRows {
  std::vector<double> mass;
  std::vector<std::vector<Hash>> labels;  ///< By round and node; empty without labels.
  /// The mass of each label of each round, sorted; for graphs with labels alone.
  std::vector<std::pair<Hash, double>> histogram;
  PaddedMatrix attributes;  ///< A column per node, with all rounds below each other.
  Hash rank = 0;  ///< Orders a pair of equal sizes, so that either order gives the same bits.
};

PaddedMatrix propagated(const Matrix& start, const EdgeTable& table, int iterations) {
  std::vector<Edge> steps;
  std::vector<int> degrees(start.rows());
  for (const auto& [from, to, weight] : table.edges) {
    if (weight != 0) {
      steps.push_back({from, to});
      if (!table.directed && from != to) {
        steps.push_back({to, from});
      }
    }
  }
  for (const Edge& step : steps) {
    ++degrees[step.from];
  }
  PaddedMatrix rows(start.columns() * (iterations + 1), start.rows());
  for (Index row = 0; row < rows.rows(); ++row) {
    const Index before = row - start.columns();
    for (Index node = 0; node < start.rows(); ++node) {
      rows(row, node) =
          before < 0 ? start(node, row) : rows(before, node) / (degrees[node] > 0 ? 2 : 1);
    }
    for (const Edge& step : before < 0 ? std::span<Edge>() : steps) {
      rows(row, step.from) += rows(before, step.to) / (2 * degrees[step.from]);
    }
  }
  return rows;
}

std::vector<std::pair<Hash, double>> histogram_of(const NodeRows& rows) {
  std::vector<std::pair<Hash, double>> all;
  for (std::size_t round = 0; round < rows.labels.size(); ++round) {
    for (std::size_t node = 0; node < rows.mass.size(); ++node) {
      all.emplace_back(rows.labels[round][node] + round, rows.mass[node]);
    }
  }
  std::ranges::sort(all);
  std::vector<std::pair<Hash, double>> merged;
  for (const auto& [label, mass] : all) {
    if (merged.empty() || merged.back().first != label) {
      merged.emplace_back(label, 0);
    }
    merged.back().second += mass;
  }
  return merged;
}

/// Nodes that differ in one round differ in all later ones, so the cost is a distance in a tree,
/// and the best plan leaves all mass in place that it can.
double by_histograms(const NodeRows& first, const NodeRows& second) {
  double moved = 0;
  auto other = second.histogram.begin();
  for (const auto& [label, mass] : first.histogram) {
    for (; other != second.histogram.end() && other->first < label; ++other) {
      moved += other->second;
    }
    const bool is_shared = other != second.histogram.end() && other->first == label;
    moved += is_shared ? std::abs(mass - (other++)->second) : mass;
  }
  for (; other != second.histogram.end(); ++other) {
    moved += other->second;
  }
  return moved / (2.0 * first.labels.size());
}

class Wwl final : public PairwiseDistance<NodeRows> {
 public:
  bool yields_its_name() const override { return true; }

  void declare(Schema& schema) override {
    schema
        .parameter("iterations", iterations_, "Rounds of relabelling, and of averaging attributes.")
        .at_least(0)
        .at_most(100);
    schema.parameter("edge_labels", edge_labels_, "Relabelling tells edges apart by their labels.");
    schema.slot("transport", transport_, "network-simplex",
                "Matches the nodes, where they have attributes.");
  }

  GraphParts parts_used() const override {
    return {.edge_labels = edge_labels_, .arcs = true, .loops = true};
  }
  bool symmetric() const override { return transport_->exact(); }
  bool invariant() const override { return transport_->exact(); }

  NodeRows summarize(const Graph& graph) const override {
    const Features& features = graph.features;
    NodeRows rows{graph.masses(), {}, {}, {}, gromlet::fingerprint(graph)};
    if (features.indicator_columns > 0 || features.dense.empty()) {
      std::vector<Hash> start = label_hashes(features);
      start.resize(graph.nodes());
      rows.labels = refinement_rounds(graph, parts_used(), std::move(start), iterations_);
    }
    if (features.dense.empty()) {
      rows.histogram = histogram_of(rows);
    } else {
      require_memory(1.0 * sizeof(double) * graph.nodes() * graph.nodes(),
                     "matching the nodes of graph " + graph.id, "try 'wl-oa'");
      rows.attributes = propagated(features.dense, graph.edge_table(parts_used()), iterations_);
    }
    return rows;
  }

  double compare(const NodeRows& first, const NodeRows& second, Context& context) const override {
    if (first.attributes.rows() != second.attributes.rows() ||
        first.labels.size() != second.labels.size()) {
      throw InputError("the graphs have different numbers of feature columns");
    }
    if (first.attributes.empty()) {
      return by_histograms(first, second);
    }
    // The larger graph gives the rows, which suits the simplex.
    return std::pair(first.mass.size(), first.rank) >= std::pair(second.mass.size(), second.rank)
               ? by_transport(first, second, context)
               : by_transport(second, first, context);
  }

 private:
  double by_transport(const NodeRows& rows, const NodeRows& columns, Context& context) const {
    thread_local PaddedMatrix cost;
    thread_local std::vector<Entry> plan;
    // Beside labels, whose cost is at most 1, attributes count by their root mean square.
    simd::squared_distances(rows.labels.empty() ? 1 : 1.0 / rows.attributes.rows(), rows.attributes,
                            columns.attributes, cost);
    for (Index i = 0; i < cost.rows(); ++i) {
      for (Index j = 0; j < cost.columns(); ++j) {
        std::size_t equal = 0;
        while (equal < rows.labels.size() && rows.labels[equal][i] == columns.labels[equal][j]) {
          ++equal;
        }
        cost(i, j) = std::sqrt(cost(i, j)) + (rows.labels.size() - equal) / (iterations_ + 1.0);
      }
    }
    Basis basis;
    return blaming(
               *transport_,
               [&] {
                 return transport_->solve(cost, {rows.mass, columns.mass}, basis, plan, context);
               })
        .value;
  }

  int iterations_ = 3;
  bool edge_labels_ = true;
  Slot<TransportSolver> transport_;
};

GROMLET_COMPONENT(Wwl, "wwl",
                  "The Wasserstein distance between nodes, after rounds of Weisfeiler-Lehman.");

}  // namespace
}  // namespace gromlet
