#pragma once

#include <gromlet/interfaces/transport_solver.hpp>

namespace gromlet {

/// F(S) = constant + ⟨L, S⟩ + ½⟨Q(S), S⟩ over couplings S, with Q linear and symmetric.
class CouplingProblem {
 public:
  virtual ~CouplingProblem();

  /// Writes ∇F(S) = L + Q(S), resizing `result`.
  virtual void gradient(const PaddedMatrix& coupling, PaddedMatrix& result) const = 0;
  /// The same for a sparse S, in less time.
  virtual void gradient(std::span<const Entry> plan, PaddedMatrix& result) const = 0;
  /// Writes a cost whose transport plan is a good start. Variants 0, 1, ... are different guesses;
  /// false when there are no more. Variant 0 always exists.
  virtual bool start_cost(int variant, PaddedMatrix& result) const = 0;

  Marginals marginals;
  /// Semi-relaxed: only the row sums are fixed.
  bool free_columns = false;
  double constant = 0;
  PaddedMatrix linear;  ///< L
  /// For random starts. It follows from the graphs, not from their place in the data.
  std::uint64_t seed = 0;
};

/// Belongs to one pair of graphs, never to a thread. Empty before the first solve.
struct WarmStart {
  PaddedMatrix coupling;
  Basis basis;
};

/// Finds a local minimum of a CouplingProblem.
class CouplingSolver : public Component {
 public:
  static constexpr const char* kInterface = "coupling-solver";
  ~CouplingSolver() override;

  /// Leaves the coupling in `state` and returns F of it. If `state` has a coupling already, the
  /// result is no worse than that one: EM's guarantee rests on this.
  virtual Solution solve(const CouplingProblem& problem, WarmStart& state,
                         Context& context) const = 0;
  /// Whether it takes problems with free columns.
  virtual bool handles_free_columns() const { return false; }
  /// Whether a cell that no best linear step uses gets exactly no mass, as partial matching needs.
  virtual bool leaves_cells_empty() const { return false; }
};

}  // namespace gromlet
