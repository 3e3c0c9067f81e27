#pragma once

#include <gromlet/atom.hpp>
#include <gromlet/component.hpp>

namespace gromlet {

/// Moves an atom while the couplings stay fixed.
class AtomSolver : public Component {
 public:
  static constexpr const char* kInterface = "atom-solver";
  ~AtomSolver() override;

  /// An atom inside `box`, with a symmetric structure, at which the sum that `statistics` describes
  /// is no higher. Under a regulariser, weights may be negative.
  virtual Atom improve(const Atom& atom, const AtomStatistics& statistics,
                       const AtomBox& box) const = 0;
};

}  // namespace gromlet
