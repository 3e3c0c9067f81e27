#include <algorithm>
#include <cmath>
#include <gromlet/graph_details.hpp>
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

/// result += share · Ŝ A Ŝᵀ
void add_spread_both_ways(double share, const Matrix& coupling, const Matrix& structure,
                          Matrix& result) {
  Matrix half(result.rows(), structure.rows());
  add_spread(1, coupling, structure.transposed(), half);
  add_spread(share, coupling, half.transposed(), result);
}

void add_projection(double share, const Atom& atom, const Matrix& coupling, Atom& result) {
  add_spread_both_ways(share, coupling, atom.structure, result.structure);
  for (const auto& [label, bond] : atom.bonds) {
    add_spread_both_ways(
        share, coupling, bond,
        result.bonds.try_emplace(label, result.nodes(), result.nodes()).first->second);
  }
  add_spread(share, coupling, atom.features, result.features);
}

/// Rounding makes the two triangles differ in the last digit.
void symmetrize(Atom& atom) {
  for (Index i = 0; i < atom.nodes(); ++i) {
    for (Index j = 0; j < i; ++j) {
      atom.structure(i, j) = atom.structure(j, i);
      for (auto& [label, bond] : atom.bonds) {
        bond(i, j) = bond(j, i);
      }
    }
  }
}

}  // namespace

Atom project(const Graph& graph, const Atom& atom, const Matrix& coupling) {
  Atom result = blank_copy(graph, atom);
  add_projection(1, atom, coupling, result);
  if (!atom.directed()) {
    symmetrize(result);
  }
  return result;
}

Atom reconstruct(const Graph& graph, std::span<const Atom> atoms, const Encoding& encoding) {
  Atom result = blank_copy(graph, atoms.front());
  for (std::size_t k = 0; k < atoms.size(); ++k) {
    add_projection(encoding.posterior[k], atoms[k], encoding.couplings[k], result);
  }
  if (std::ranges::none_of(atoms, &Atom::directed)) {
    symmetrize(result);
  }
  return result;
}

void set_edges_from(const Atom& atom, double threshold, bool with_loops, Graph& graph) {
  EdgeTable table{.directed = atom.directed()};
  for (int i = 0; i < atom.nodes(); ++i) {
    for (int j = table.directed ? 0 : i; j < atom.nodes(); ++j) {
      if ((i != j || with_loops) && std::abs(atom.structure(i, j)) > threshold) {
        table.edges.push_back({i, j, atom.structure(i, j)});
        if (!atom.bonds.empty()) {
          table.append_label(atom.bond_between(i, j));
        }
      }
    }
  }
  graph.adjacency = Adjacency(atom.nodes(), table.edges);
  graph.keep_parts({.responses = true});
  if (table.parts().any()) {
    graph.edit_details().edge_table = std::move(table);
  }
}

}  // namespace gromlet
