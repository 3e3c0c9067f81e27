#pragma once

// Made-up graphs and matrices, and the right answers of data/reference.json.

#include <gromlet/graph.hpp>
#include <gromlet/random.hpp>
#include <gromlet/value.hpp>

namespace gromlet::testing {

Matrix matrix_of(const std::vector<std::vector<double>>& rows);
Matrix matrix_of(const Value& rows);
std::vector<double> numbers_of(const Value& list);
Matrix random_matrix(Index rows, Index columns, Random& random);
/// Positive, with a sum of 1.
std::vector<double> random_masses(Index count, Random& random);

/// Infinite if the sizes differ, and if either has a NaN.
double largest_difference(std::span<const double> left, std::span<const double> right);
double largest_difference(const Matrix& left, const Matrix& right);
std::vector<double> row_sums(const Matrix& matrix);
/// How far `coupling` is from having these marginals and no negative entry.
double marginal_error(const Matrix& coupling, std::span<const double> rows,
                      std::span<const double> columns);

/// `features` are its attributes and its dense features.
Graph graph_of(Index nodes, const std::vector<Edge>& edges, const Matrix& features = {});
/// From {"structure": ..., "features": ...}.
Graph graph_of(const Value& reference_graph);

struct Traits {
  double density = 0.3;
  int labels = 0;  ///< How many different ones.
  int attributes = 0;
  bool weighted = false;
  bool masses = false;
};
/// Without features: pass it through with_features().
Graph random_graph(Index nodes, const Traits& traits, Random& random);
/// Of `fewest` to `most` nodes, with ids from 1.
std::vector<Graph> random_graphs(Index count, Index fewest, Index most, const Traits& traits,
                                 Random& random);
/// With random arcs or edges, loops, two columns of edge labels and an edge attribute.
Graph detailed_graph(Index nodes, bool directed, Random& random);
Graph shuffled(const Graph& graph, Random& random);
Graph complete_graph(Index nodes);
/// The same edges, with their weights multiplied.
Graph reweighted(Graph graph, double factor);

/// Answers from a slow NumPy implementation of the same mathematics.
const Value& reference();

}  // namespace gromlet::testing
