#pragma once

// All that RDKit does for us: it checks a molecule, finds its rings and aromatic bonds, and counts
// its hydrogens, which are then no nodes.

#include "molfile.hpp"

namespace gromlet::formats {

/// Each gives the last graph its atoms and bonds; or adds nothing, and says what is wrong.
std::optional<std::string> add_smiles(std::string_view smiles, long line, Records& records);
std::optional<std::string> add_perceived(const Molfile& molfile, Records& records);

/// The fields x, y and z of the last node.
void set_place(const Molfile::Atom& atom, FieldTable& nodes);

}  // namespace gromlet::formats
