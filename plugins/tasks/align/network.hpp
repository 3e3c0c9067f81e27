#pragma once

#include <gromlet/graph.hpp>
#include <gromlet/numerics/float_matrix.hpp>
#include <map>

namespace gromlet::align {

/// Node numbers in the smaller graph and in the larger.
using NodePair = std::pair<int, int>;

/// The column of each row.
using Matching = std::vector<int>;

/// One matrix of a graph: all its edges, or those of one label; and for arcs, one direction.
struct Layer {
  double weight = 1;
  std::vector<Entry> entries;  ///< Sorted by row, then column.
  std::vector<int> offsets;    ///< Into `entries`, for each row and the end.
  Factor factor;

  std::span<const Entry> row(Index node) const {
    return std::span(entries).subspan(offsets[node], offsets[node + 1] - offsets[node]);
  }
};

/// A graph in canonical order, with its weights scaled to a mean square of 1.
struct Network {
  Index nodes() const { return std::ssize(order); }

  std::vector<int> order;   ///< Each node's number in the user's graph.
  std::vector<int> colors;  ///< Equal for nodes that no feature or known pair tells apart.
  Features features;
  std::vector<Layer> layers;
  std::vector<double> mass;  ///< With the spare row, if there is one.
};

/// What to maximise: the edges that a matching conserves, less the costs of its pairs.
struct Problem {
  /// `smaller` has no more nodes than `larger`. Their features count only if `with_features`.
  Problem(const Graph& smaller, const Graph& larger, std::span<const NodePair> known_pairs,
          bool with_features);

  /// Under unequal sizes, one more row takes all the columns that are left over.
  bool has_spare_row() const { return rows.nodes() < columns.nodes(); }
  /// Their sum on a coupling is minus the edges that each pair would conserve.
  std::vector<ProductTerm> terms() const;
  /// Sets `cost` to the squared distances of the features, scaled to a mean of `weight`.
  void write_feature_cost(double weight, FloatMatrix& cost, Context& context) const;

  Network rows;
  Network columns;  ///< Its layers are those of `rows`, in the same order.
  std::vector<NodePair> known;
};

}  // namespace gromlet::align
