#include <gromlet/toolkit/reconstruction.hpp>
#include <gromlet/toolkit/scores.hpp>

namespace gromlet {
namespace {

Atom blank_copy(const Graph& graph, const Atom& like) {
  return {Matrix(graph.nodes(), graph.nodes()), Matrix(graph.nodes(), like.features.columns()),
          like.dense_columns, graph.masses()};
}

/// result += scale · Ŝ · right. Couplings are mostly zeros.
void add_spread(double scale, const Matrix& coupling, const Matrix& right, Matrix& result) {
  for (Index i = 0; i < coupling.rows(); ++i) {
    // The row's own sum stands for μ, because a solver rounds a tiny mass by a large share.
    const double mass = sum_of(coupling.row(i));
    for (Index j = 0; j < coupling.columns(); ++j) {
      const double factor = mass > 0 ? scale * coupling(i, j) / mass : 0;
      if (factor != 0) {
        for (Index column = 0; column < right.columns(); ++column) {
          result(i, column) += factor * right(j, column);
        }
      }
    }
  }
}

void add_projection(double share, const Atom& atom, const Matrix& coupling, Atom& result) {
  Matrix half(result.nodes(), atom.nodes());
  add_spread(1, coupling, atom.structure, half);
  add_spread(share, coupling, half.transposed(), result.structure);
  add_spread(share, coupling, atom.features, result.features);
  // Rounding makes the two triangles differ in the last digit.
  for (Index i = 0; i < result.nodes(); ++i) {
    for (Index j = 0; j < i; ++j) {
      result.structure(i, j) = result.structure(j, i);
    }
  }
}

}  // namespace

Atom project(const Graph& graph, const Atom& atom, const Matrix& coupling) {
  Atom result = blank_copy(graph, atom);
  add_projection(1, atom, coupling, result);
  return result;
}

Atom reconstruct(const Graph& graph, std::span<const Atom> atoms, const Encoding& encoding) {
  Atom result = blank_copy(graph, atoms.front());
  for (std::size_t k = 0; k < atoms.size(); ++k) {
    add_projection(encoding.posterior[k], atoms[k], encoding.couplings[k], result);
  }
  return result;
}

}  // namespace gromlet
