#include "adaptation.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/graph_details.hpp>
#include <gromlet/toolkit/scores.hpp>
#include <set>

namespace gromlet::laplacian {
namespace {

/// Calls visit(edge, label) for each label of each edge. A label starts with its column.
template <class Visit>
void for_each_edge_label(const Graph& graph, const Visit& visit) {
  const EdgeTable table = graph.edge_table({.edge_labels = true});
  for (std::size_t column = 0; column < table.labels.size(); ++column) {
    for (std::size_t edge = 0; edge < table.edges.size(); ++edge) {
      visit(table.edges[edge], std::to_string(column) + ":" + table.labels[column][edge]);
    }
  }
}

double mean_weight(std::span<const Graph> graphs) {
  double sum = 0;
  double count = 0;
  for (const Graph& graph : graphs) {
    for (const Edge& edge : graph.adjacency.edges()) {
      sum += edge.weight;
      count += edge.weight != 0 ? 1 : 0;
    }
  }
  return sum > 0 ? sum / count : 1;
}

}  // namespace

Adaptation::Adaptation(std::span<const Graph> training, bool rescales, bool edge_labels)
    : means_(training[0].features.dense.columns()), scales_(means_.size(), 1) {
  std::set<std::string> labels;
  for (const Graph& graph : edge_labels ? training : training.first(0)) {
    for_each_edge_label(
        graph, [&](const Edge& /*edge*/, const std::string& label) { labels.insert(label); });
  }
  edge_labels_.assign(labels.begin(), labels.end());
  if (!rescales) {
    return;
  }
  weight_scale_ = mean_weight(training);
  for (Index column = 0; column < std::ssize(means_); ++column) {
    std::vector<double> values;
    for (const Graph& graph : training) {
      for (Index node = 0; node < graph.nodes(); ++node) {
        values.push_back(graph.features.dense(node, column));
      }
    }
    const double mean = mean_of(values);
    std::ranges::transform(values, values.begin(),
                           [&](double value) { return (value - mean) * (value - mean); });
    const double deviation = std::sqrt(mean_of(values));
    // A constant column stays, as 1, for it may be all that there is.
    const bool is_constant = deviation <= 1e-12 * std::abs(mean);
    means_[column] = is_constant ? 0 : mean;
    scales_[column] =
        (is_constant ? (mean != 0 ? std::abs(mean) : 1) : deviation) * std::sqrt(means_.size());
  }
}

Adaptation::Adaptation(const Archive& saved)
    : weight_scale_(saved.vector("weight_scale", 1)[0]),
      means_(saved.vector("means")),
      scales_(saved.vector("scales", std::ssize(means_))),
      edge_labels_(saved.texts("edge_labels")) {
  Archive::require(
      weight_scale_ > 0 && std::ranges::all_of(scales_, [](double scale) { return scale > 0; }),
      "a scale is not above 0");
}

Archive Adaptation::save() const {
  Archive saved;
  saved.put_vector("weight_scale", {&weight_scale_, 1});
  saved.put_vector("means", means_);
  saved.put_vector("scales", scales_);
  saved.put_value("edge_labels", edge_labels_);
  return saved;
}

void Adaptation::add_edge_labels(Graph& graph) const {
  Matrix shares(graph.nodes(), added_columns());
  for_each_edge_label(graph, [&](const Edge& edge, const std::string& label) {
    const auto found = std::ranges::lower_bound(edge_labels_, label);
    for (const int node : {edge.from, edge.to}) {
      if (found != edge_labels_.end() && *found == label) {
        shares(node, found - edge_labels_.begin()) += 1.0 / graph.adjacency.degree(node);
      }
    }
  });
  graph.features.append_dense(shares);
}

std::vector<Graph> Adaptation::apply(std::span<const Graph> graphs) const {
  std::vector<Graph> adapted(graphs.begin(), graphs.end());
  for (Graph& graph : adapted) {
    Matrix& dense = graph.features.dense;
    if (dense.columns() != std::ssize(means_)) {
      throw InputError("graph " + graph.id +
                       " has other numeric features than the training graphs");
    }
    for (Index node = 0; node < dense.rows(); ++node) {
      for (Index column = 0; column < dense.columns(); ++column) {
        dense(node, column) = (dense(node, column) - means_[column]) / scales_[column];
      }
    }
    if (!edge_labels_.empty()) {
      add_edge_labels(graph);
    }
    if (weight_scale_ != 1) {
      std::vector<Edge> edges = graph.adjacency.edges();
      for (Edge& edge : edges) {
        edge.weight /= weight_scale_;
      }
      graph.adjacency = Adjacency(graph.nodes(), edges);
    }
    graph.details.reset();
  }
  return adapted;
}

double gamma_for(double target, const std::function<double(double)>& median_overlap) {
  constexpr int kHalvings = 6;
  double low = -3;  // Powers of ten.
  double high = 3;
  for (int halving = 0; halving < kHalvings; ++halving) {
    const double middle = (low + high) / 2;
    (median_overlap(std::pow(10, middle)) < target ? low : high) = middle;
  }
  return std::pow(10, (low + high) / 2);
}

double median_overlap_in(const Matrix& gram) {
  std::vector<double> overlaps;
  for (Index i = 0; i < gram.rows(); ++i) {
    std::ranges::copy_if(gram.row(i).first(i), std::back_inserter(overlaps),
                         [](double overlap) { return overlap < 1 - 1e-11; });
  }
  return overlaps.empty() ? 1 : quantile_of(std::move(overlaps), 0.5);
}

}  // namespace gromlet::laplacian
