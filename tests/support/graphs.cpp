#include "support/graphs.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/formats/edges.hpp>
#include <gromlet/text.hpp>
#include <numeric>

#include "io/json.hpp"
#include "support/files.hpp"

namespace gromlet::testing {

Matrix matrix_of(const std::vector<std::vector<double>>& rows) {
  Matrix matrix;
  for (const auto& row : rows) {
    matrix.append_row(row);
  }
  return matrix;
}

Matrix matrix_of(const Value& rows) {
  Matrix matrix;
  for (const Value& row : rows.items()) {
    matrix.append_row(numbers_of(row));
  }
  return matrix;
}

std::vector<double> numbers_of(const Value& list) {
  std::vector<double> numbers;
  for (const Value& item : list.items()) {
    numbers.push_back(item.real());
  }
  return numbers;
}

Matrix random_matrix(Index rows, Index columns, Random& random) {
  Matrix matrix(rows, columns);
  std::ranges::generate(matrix.values(), [&] { return random.normal(); });
  return matrix;
}

std::vector<double> random_masses(Index count, Random& random) {
  std::vector<double> masses(count);
  std::ranges::generate(masses, [&] { return 0.1 + random.uniform(); });
  const double total = std::accumulate(masses.begin(), masses.end(), 0.0);
  for (double& mass : masses) {
    mass /= total;
  }
  return masses;
}

double largest_difference(std::span<const double> left, std::span<const double> right) {
  double largest = left.size() == right.size() ? 0 : INFINITY;
  for (std::size_t i = 0; i < std::min(left.size(), right.size()); ++i) {
    const double difference = std::abs(left[i] - right[i]);
    largest = std::isnan(difference) ? INFINITY : std::max(largest, difference);
  }
  return largest;
}

double largest_difference(const Matrix& left, const Matrix& right) {
  return left.rows() == right.rows() ? largest_difference(left.values(), right.values()) : INFINITY;
}

std::vector<double> row_sums(const Matrix& matrix) {
  std::vector<double> sums(matrix.rows());
  for (Index i = 0; i < matrix.rows(); ++i) {
    sums[i] = std::accumulate(matrix.row(i).begin(), matrix.row(i).end(), 0.0);
  }
  return sums;
}

double marginal_error(const Matrix& coupling, std::span<const double> rows,
                      std::span<const double> columns) {
  return std::max({largest_difference(row_sums(coupling), rows),
                   largest_difference(row_sums(coupling.transposed()), columns),
                   -std::ranges::min(coupling.values())});
}

Graph graph_of(Index nodes, const std::vector<Edge>& edges, const Matrix& features) {
  Graph graph;
  graph.id = "1";
  graph.adjacency = Adjacency(nodes, edges);
  graph.attributes = features;
  graph.features.dense = features.empty() ? Matrix(nodes, 0) : features;
  return graph;
}

Graph graph_of(const Value& reference_graph) {
  const Matrix structure = matrix_of(reference_graph.at("structure"));
  std::vector<Edge> edges;
  for (int i = 0; i < structure.rows(); ++i) {
    for (int j = 0; j < i; ++j) {
      if (structure(i, j) != 0) {
        edges.push_back({i, j, structure(i, j)});
      }
    }
  }
  return graph_of(structure.rows(), edges, matrix_of(reference_graph.at("features")));
}

Graph random_graph(Index nodes, const Traits& traits, Random& random) {
  std::vector<Edge> edges;
  for (int i = 0; i < nodes; ++i) {
    for (int j = 0; j < i; ++j) {
      if (random.uniform() < traits.density) {
        edges.push_back(
            {i, j, traits.weighted ? 0.5 * static_cast<double>(1 + random.below(4)) : 1});
      }
    }
  }
  Graph graph = graph_of(nodes, edges);
  graph.attributes = random_matrix(nodes, traits.attributes, random);
  if (traits.labels > 0) {
    std::ranges::generate(graph.labels.emplace_back(nodes),
                          [&] { return std::to_string(random.below(traits.labels)); });
  }
  if (traits.masses) {
    graph.mass = random_masses(nodes, random);
  }
  return graph;
}

std::vector<Graph> random_graphs(Index count, Index fewest, Index most, const Traits& traits,
                                 Random& random) {
  std::vector<Graph> graphs;
  while (std::ssize(graphs) < count) {
    graphs.push_back(random_graph(fewest + random.below(most - fewest + 1), traits, random));
    graphs.back().id = std::to_string(graphs.size());
  }
  return graphs;
}

Graph detailed_graph(Index nodes, bool directed, Random& random) {
  EdgeTable listed{.directed = directed, .labels = {{}, {}}, .attributes = Matrix(0, 1)};
  for (int from = 0; from < nodes; ++from) {
    for (int to = directed ? 0 : from; to < nodes; ++to) {
      if (random.uniform() < 0.4) {
        listed.edges.push_back({from, to, 1.0 + random.below(2)});
        listed.labels[0].emplace_back(random.below(2) == 0 ? "a, \"b\"" : "<é>");
        listed.labels[1].emplace_back("07");
        listed.attributes.append_row({{random.below(2) / 4.0}});
      }
    }
  }
  Graph graph;
  formats::EdgeRule().apply(graph, nodes, listed, /*keeps_loops=*/true);
  graph.features.dense = Matrix(nodes, 0);
  return graph;
}

Graph shuffled(const Graph& graph, Random& random) {
  return renumbered(graph, random.permutation(graph.nodes()));
}

Graph complete_graph(Index nodes) {
  Random unused(0);
  return random_graph(nodes, {.density = 1}, unused);
}

Graph reweighted(Graph graph, double factor) {
  std::vector<Edge> edges = graph.adjacency.edges();
  for (Edge& edge : edges) {
    edge.weight *= factor;
  }
  graph.adjacency = Adjacency(graph.nodes(), edges);
  return graph;
}

const Value& reference() {
  static const Value kReference = read_json(source_path("tests/data/reference.json"));
  return kReference;
}

}  // namespace gromlet::testing
