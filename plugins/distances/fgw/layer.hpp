#pragma once

#include <gromlet/graph.hpp>
#include <gromlet/numerics/float_matrix.hpp>

namespace gromlet::fgw {

/// A structure matrix C, laid out for products. With edge labels, each label has its own.
struct Layer {
  Layer() = default;
  Layer(Index nodes, std::vector<Entry> nonzeros, bool is_symmetric);

  /// For what visits the entries value by value.
  void sort_by_value();
  /// Lays it out for annealing too.
  void set_factor(std::span<const double> mass);
  bool symmetric() const { return transposed == nullptr; }
  const Layer& transpose() const { return symmetric() ? *this : *transposed; }
  /// result += scale · C · right
  void add_times(double scale, const PaddedMatrix& right, PaddedMatrix& result) const;
  /// C as a dense matrix: its own, or `scratch`.
  const PaddedMatrix& matrix(Index nodes, PaddedMatrix& scratch) const;

  bool operator==(const Layer& other) const {
    return label == other.label && entries == other.entries;
  }

  std::string label;
  std::vector<Entry> entries;
  PaddedMatrix dense;  ///< C again, if so much of it is non-zero that this is faster.
  std::optional<Factor> factor;
  std::shared_ptr<Layer> transposed;  ///< Null if C is symmetric.
};

std::vector<Entry> nonzeros(const Matrix& matrix);
std::vector<Entry> nonzeros(const Adjacency& adjacency);

Layer layer_of(const Matrix& matrix);
/// The weights, with the graph's arcs and loops.
Layer layer_of(const Graph& graph);
/// The same for each edge label, in the labels' order.
std::vector<Layer> layers_by_label(const Graph& graph);

/// Calls visit(value, entries) for each run of entries of one value.
template <class Visit>
void for_each_value(const Layer& layer, const Visit& visit) {
  for (std::span<const Entry> rest = layer.entries; !rest.empty();) {
    std::size_t count = 1;
    while (count < rest.size() && rest[count].value == rest[0].value) {
      ++count;
    }
    visit(rest[0].value, rest.first(count));
    rest = rest.subspan(count);
  }
}

}  // namespace gromlet::fgw
