#include <algorithm>
#include <cmath>
#include <gromlet/graph_details.hpp>
#include <gromlet/toolkit/atom_profile.hpp>
#include <gromlet/toolkit/scores.hpp>

namespace gromlet {
namespace {

/// result += scale · left rightᵀ
void add_outer_product(double scale, std::span<const double> left, std::span<const double> right,
                       Matrix& result) {
  for (Index j = 0; j < result.rows(); ++j) {
    if (left[j] != 0) {
      for (Index l = 0; l < result.columns(); ++l) {
        result(j, l) += scale * left[j] * right[l];
      }
    }
  }
}

}  // namespace

template <class Outcome>
void AtomProfile::Urn<Outcome>::finish() {
  double total = 0;
  for (const auto& [outcome, weight] : weights) {
    running_totals.emplace_back(total += weight, outcome);
  }
  weights.clear();
}

template <class Outcome>
const Outcome& AtomProfile::Urn<Outcome>::draw(Random& random) const {
  return std::ranges::lower_bound(running_totals, random.uniform() * running_totals.back().first,
                                  {}, &std::pair<double, Outcome>::first)
      ->second;
}

AtomProfile::AtomProfile(const Atom& atom)
    : nodes_(atom.nodes()), pairs_(atom.nodes(), atom.nodes()), edges_(pairs_), weights_(pairs_) {}

void AtomProfile::add_node(const Graph& graph, Index index, double share, Node& node) {
  node.mass += share;
  node.labels.resize(graph.labels.size());
  for (std::size_t column = 0; column < graph.labels.size(); ++column) {
    node.labels[column].weights[graph.labels[column][index]] += share;
  }
  node.means.resize(graph.attributes.columns());
  node.squared_deviations.resize(graph.attributes.columns());
  for (Index column = 0; column < graph.attributes.columns(); ++column) {
    // Welford's update, which does not cancel when the mean is far from 0.
    const double value = graph.attributes(index, column);
    const double offset = value - node.means[column];
    node.means[column] += offset * share / node.mass;
    node.squared_deviations[column] += share * offset * (value - node.means[column]);
  }
}

void AtomProfile::add_edges(const Graph& graph, const Matrix& coupling, double posterior) {
  const EdgeTable table = graph.edge_table({.edge_labels = true, .arcs = true});
  directed_ |= table.directed;
  for (std::size_t edge = 0; edge < table.edges.size(); ++edge) {
    const auto add_arc = [&](int from, int to) {
      add_outer_product(posterior, coupling.row(from), coupling.row(to), edges_);
      add_outer_product(posterior * table.edges[edge].weight, coupling.row(from), coupling.row(to),
                        weights_);
      if (!table.labels.empty()) {
        const auto own =
            edges_by_label_.try_emplace(table.joined_label(edge), edges_.rows(), edges_.rows());
        add_outer_product(posterior, coupling.row(from), coupling.row(to), own.first->second);
      }
    };
    add_arc(table.edges[edge].from, table.edges[edge].to);
    if (!table.directed) {
      add_arc(table.edges[edge].to, table.edges[edge].from);
    }
  }
}

std::string AtomProfile::draw_label(int from, int to, Random& random) const {
  std::vector<double> chances;
  chances.reserve(edges_by_label_.size());
  for (const auto& [label, masses] : edges_by_label_) {
    chances.push_back(masses(from, to));
  }
  return std::next(edges_by_label_.begin(), random.pick(chances))->first;
}

void AtomProfile::add(const Graph& graph, const Matrix& coupling, double posterior) {
  constexpr double kNegligible = 1e-12;
  if (posterior < kNegligible) {
    return;
  }
  sizes_.weights[graph.nodes()] += posterior;
  weighted_ = weighted_ || graph.adjacency.weighted();
  std::vector<double> column_sums(nodes_.size(), 0.0);
  for (Index i = 0; i < graph.nodes(); ++i) {
    for (Index j = 0; j < coupling.columns(); ++j) {
      column_sums[j] += coupling(i, j);
      if (posterior * coupling(i, j) > 0) {
        add_node(graph, i, posterior * coupling(i, j), nodes_[j]);
      }
    }
    add_outer_product(-posterior, coupling.row(i), coupling.row(i), pairs_);
  }
  add_edges(graph, coupling, posterior);
  add_outer_product(posterior, column_sums, column_sums, pairs_);
}

bool AtomProfile::finish() {
  sizes_.finish();
  for (Node& node : nodes_) {
    for (Urn<std::string>& urn : node.labels) {
      urn.finish();
    }
  }
  // Where no two nodes were ever sent, as to one node of a large atom, the atom's mean stands in.
  constexpr double kTrace = 1e-9;
  for (Matrix* masses : {&pairs_, &edges_, &weights_}) {
    const double mean = mean_of(masses->values());
    for (double& mass : masses->values()) {
      mass += kTrace * mean;
    }
  }
  return !sizes_.running_totals.empty();
}

/// Evenly spaced draws, so that each atom node gets its share of the nodes to within one.
std::vector<int> AtomProfile::deal(Index count, Random& random) const {
  Urn<int> urn;
  for (int j = 0; j < std::ssize(nodes_); ++j) {
    if (nodes_[j].mass > 0) {
      urn.weights[j] = nodes_[j].mass;
    }
  }
  urn.finish();
  const double spacing = urn.running_totals.back().first / count;
  const double offset = random.uniform();
  std::vector<int> places;
  auto place = urn.running_totals.begin();
  for (Index node = 0; node < count; ++node) {
    while (place + 1 != urn.running_totals.end() && place->first <= (node + offset) * spacing) {
      ++place;
    }
    places.push_back(place->second);
  }
  return places;
}

Graph AtomProfile::draw(Random& random) const {
  const std::vector<int> places = deal(sizes_.draw(random), random);
  Graph graph;
  EdgeTable table{.directed = directed_};
  std::vector<double> row;
  for (int i = 0; i < std::ssize(places); ++i) {
    const int j = places[i];
    for (int other = 0; other < (directed_ ? std::ssize(places) : i); ++other) {
      const int l = places[other];
      if (other != i && edges_(j, l) > 0 && random.uniform() * pairs_(j, l) < edges_(j, l)) {
        table.edges.push_back({i, other, weighted_ ? weights_(j, l) / edges_(j, l) : 1});
        if (!edges_by_label_.empty()) {
          table.append_label(draw_label(j, l, random));
        }
      }
    }
    const Node& node = nodes_[j];
    graph.labels.resize(node.labels.size());
    for (std::size_t column = 0; column < node.labels.size(); ++column) {
      graph.labels[column].push_back(node.labels[column].draw(random));
    }
    row = node.means;
    for (std::size_t column = 0; column < row.size(); ++column) {
      row[column] +=
          std::sqrt(std::max(0.0, node.squared_deviations[column]) / node.mass) * random.normal();
    }
    graph.attributes.append_row(row);
  }
  graph.adjacency = Adjacency(std::ssize(places), table.edges);
  if (table.parts().any()) {
    graph.edit_details().edge_table = table.tidied(GraphParts::all());
  }
  return graph;
}

}  // namespace gromlet
