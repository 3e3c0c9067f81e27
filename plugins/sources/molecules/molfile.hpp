#pragma once

#include <array>
#include <gromlet/formats/records.hpp>

namespace gromlet::formats {

struct MolLine {
  std::string_view text;
  long number = 0;
};

/// The atoms and bonds of one molecule, as its file spells them.
struct Molfile {
  struct Atom {
    long line = 0;
    std::string id;  ///< Empty if the atoms count up from 1.
    std::string element;
    std::array<std::string, 3> place;
    std::string charge = "0";
    long isotope = 0;
    long radical = 0;  ///< The format's code: 1, 2 or 3 for a singlet, doublet or triplet.
    std::optional<long> valence = {};
  };
  struct Bond {
    long line = 0;
    int from = 0;  ///< A position among the atoms.
    int to = 0;
    std::string type;  ///< The format's code.
  };

  std::vector<Atom> atoms;
  std::vector<Bond> bonds;
};

/// The position of the line with the counts of atoms and bonds, which ends the header.
std::optional<std::size_t> find_counts_line(std::span<const MolLine> lines);

/// The lines run from the counts line to before M  END. `records` only reports the faults.
Molfile read_v2000(std::span<const MolLine> lines, const Records& records);
Molfile read_v3000(std::span<const MolLine> lines, const Records& records);

}  // namespace gromlet::formats
