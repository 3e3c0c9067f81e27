#pragma once

#include <gromlet/interfaces/dictionary.hpp>

namespace gromlet {

/// The atom as seen from the graph's nodes: Ŝ A Ŝᵀ and Ŝ X, with Ŝ = diag(1/μ) S.
Atom project(const Graph& graph, const Atom& atom, const Matrix& coupling);

/// The posterior's mix of those projections. Its structure entries are link scores.
/// `encoding` needs its couplings.
Atom reconstruct(const Graph& graph, std::span<const Atom> atoms, const Encoding& encoding);

/// Gives `graph` the atom's entries above `threshold` as its edges, each with its heaviest bond.
void set_edges_from(const Atom& atom, double threshold, bool with_loops, Graph& graph);

}  // namespace gromlet
