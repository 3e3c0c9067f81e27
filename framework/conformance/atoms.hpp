#pragma once

// What the suites of distances, atom solvers and dictionaries all ask of an atom.

#include <gromlet/atom.hpp>

#include "subject.hpp"

namespace gromlet::conformance {

/// Finite, symmetric, with masses, and with feature columns like these.
void expect_atom(const Atom& atom, Index dense_columns, Index columns);
void expect_inside(const Atom& atom, const AtomBox& box);
Archive contents_of(const Atom& atom);

struct GraphSet;
/// The part of a distance's suite that is for an AtomDistance.
void check_atom_distance(const Subject& subject, const std::vector<GraphSet>& sets);

}  // namespace gromlet::conformance
