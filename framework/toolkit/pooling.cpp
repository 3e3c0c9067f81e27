#include <algorithm>
#include <cmath>
#include <gromlet/eigen.hpp>
#include <gromlet/numerics/structure.hpp>
#include <gromlet/random.hpp>
#include <gromlet/toolkit/pooling.hpp>
#include <numbers>

namespace gromlet {
namespace {

/// A row of any length. Where it is too long, each entry goes to a random column with a random
/// sign.
class HashedRow {
 public:
  explicit HashedRow(Index length)
      : hashed_(length > kMostPooledColumns), values_(std::min(length, kMostPooledColumns)) {}

  void add(Index place, double value) {
    if (hashed_) {
      const std::uint64_t bits = mix(0, place);
      values_[bits / 2 % values_.size()] += bits % 2 == 0 ? value : -value;
    } else {
      values_[place] += value;
    }
  }
  const std::vector<double>& values() const { return values_; }

 private:
  bool hashed_;
  std::vector<double> values_;
};

/// Fills the row from `place` on, and returns the next free place.
Index add_pooled_features(const Features& features, const Matrix& coupling, Index place,
                          HashedRow& row) {
  const Index dense = features.dense.columns();
  const double weight = std::sqrt(coupling.columns());
  for (Index j = 0; j < coupling.columns(); ++j, place += features.columns()) {
    for (Index node = 0; node < coupling.rows(); ++node) {
      if (coupling(node, j) != 0) {
        for (Index column = 0; column < dense; ++column) {
          row.add(place + column, weight * coupling(node, j) * features.dense(node, column));
        }
      }
    }
    for (const auto& [node, column, value] : features.indicators) {
      if (column < features.indicator_columns) {
        row.add(place + dense + column, weight * coupling(node, j) * value);
      }
    }
  }
  return place;
}

Index add_pooled_edges(std::span<const Edge> edges, const Matrix& coupling, Index place,
                       HashedRow& row) {
  const Index size = coupling.columns();
  const auto shares = view(coupling);
  RowMajorMatrix reached = RowMajorMatrix::Zero(coupling.rows(), size);
  for (const Edge& edge : edges) {
    reached.row(edge.from) += edge.weight * shares.row(edge.to);
    reached.row(edge.to) += edge.weight * shares.row(edge.from);
  }
  for (Index j = 0; j < size; ++j) {
    for (Index l = j; l < size; ++l) {
      row.add(place++,
              (j == l ? 1 : std::numbers::sqrt2) * size * shares.col(j).dot(reached.col(l)));
    }
  }
  return place;
}

}  // namespace

std::vector<double> pooled_row(const Graph& graph, std::span<const Matrix> couplings) {
  Index length = 0;
  for (const Matrix& coupling : couplings) {
    const Index size = coupling.columns();
    length += size * graph.features.columns() + size * (size + 1) / 2;
  }
  HashedRow row(length);
  const std::vector<Edge> edges =
      (graph.parts().structure ? with_structure_as_weights(graph).adjacency : graph.adjacency)
          .edges();
  Index place = 0;
  for (const Matrix& coupling : couplings) {
    place = add_pooled_features(graph.features, coupling, place, row);
    place = add_pooled_edges(edges, coupling, place, row);
  }
  return row.values();
}

Matrix euclidean_distances(const Matrix& points) {
  const auto rows = view(points);
  Matrix distances(points.rows(), points.rows());
  for (Index i = 0; i < points.rows(); ++i) {
    for (Index j = 0; j < i; ++j) {
      distances(i, j) = distances(j, i) = (rows.row(i) - rows.row(j)).norm();
    }
  }
  return distances;
}

}  // namespace gromlet
