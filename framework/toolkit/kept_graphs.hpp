#pragma once

#include <gromlet/archive.hpp>
#include <gromlet/interfaces/distance.hpp>
#include <unordered_map>

namespace gromlet {

/// The training graphs of a model that compares each new graph with all of them. If the distance is
/// not symmetric, values are the mean of both directions.
class KeptGraphs {
 public:
  /// Above this many graphs, solving each pair twice is better than holding the matrix.
  static constexpr Index kMostHeld = 5000;

  KeptGraphs(const Distance& distance, std::span<const Graph> graphs, bool holds_matrix,
             Context& context);
  KeptGraphs(const Distance& distance, const Archive& saved, Index count);
  void save(Archive& archive) const;

  std::span<const Prepared> prepared() const { return prepared_; }
  /// Between the kept graphs. It has no rows unless it is held.
  const Matrix& matrix() const { return matrix_; }
  /// The graph's value with each kept one, and if asked for, with `itself`.
  void fill_row(const Graph& graph, std::span<double> row, Context& context,
                double* itself = nullptr) const;

 private:
  const Distance& distance_;
  std::vector<Graph> graphs_;
  std::vector<Prepared> prepared_;
  Matrix matrix_;
  std::unordered_map<std::uint64_t, Index> rows_;  // In the matrix, by fingerprint.
};

/// The mean of both directions, from every graph to the listed ones.
Matrix symmetric_columns(const Matrix& distances, std::span<const int> columns);

}  // namespace gromlet
