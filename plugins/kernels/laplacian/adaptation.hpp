#pragma once

// What `adapt` and `edge_labels` do to the graphs before the kernel sees them.

#include <gromlet/archive.hpp>
#include <gromlet/graph.hpp>

namespace gromlet::laplacian {

class Adaptation {
 public:
  /// With `rescales`, the weights get a mean of 1, and the numeric features a mean of 0 and a mean
  /// square of 1 in a row. With `edge_labels`, each node gets the shares of its edges' labels.
  Adaptation(std::span<const Graph> training, bool rescales, bool edge_labels);
  explicit Adaptation(const Archive& saved);
  Archive save() const;

  Index added_columns() const { return std::ssize(edge_labels_); }
  std::vector<Graph> apply(std::span<const Graph> graphs) const;

 private:
  void add_edge_labels(Graph& graph) const;

  double weight_scale_ = 1;
  std::vector<double> means_;
  std::vector<double> scales_;
  std::vector<std::string> edge_labels_;  // Sorted.
};

/// The γ at which `median_overlap`, which rises with it, is about `target`.
double gamma_for(double target, const std::function<double(double)>& median_overlap);
/// Of the entries below the diagonal, without those of copies; 1 if there are none.
double median_overlap_in(const Matrix& gram);

}  // namespace gromlet::laplacian
