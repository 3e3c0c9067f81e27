#pragma once

#include <gromlet/data_outline.hpp>
#include <gromlet/interfaces/matrix_coupler.hpp>

#include "problem.hpp"

namespace gromlet::fgw {

inline const Space& space_of(const PreparedGraph& graph) {
  return static_cast<const Space&>(graph);
}

/// All that the forms of FGW share: the objective, and the way from graphs or matrices to a
/// Problem.
class Form : public MatrixCoupler {
 public:
  Solution couple(const MatrixPair& pair, Matrix& coupling, Context& context) const final;

 protected:
  /// Leaves the coupling in `state`, which may hold a start.
  virtual Solution solve(const Problem& problem, WarmStart& state, Context& context) const = 0;
  /// The share of each node's mass that a graph sends to its own copy, if that is at distance 0.
  virtual std::optional<double> share_between_copies() const { return 1; }
  virtual bool treats_both_alike() const { return objective_.free_columns == objective_.free_rows; }

  void declare_objective(Schema& schema);
  void validate_objective(std::vector<Objection>& objections) const;
  void check_objective(const DataOutline& data) const;
  GraphParts parts_in_objective() const;
  bool has_symmetric_objective() const;

  Prepared prepared(const Graph& graph) const;
  const Problem& problem_for(const PreparedGraph& first, const PreparedGraph& second) const;
  Solution solve_spaces(const Space& rows, const Space& columns, WarmStart& state,
                        Context& context) const;
  Solution solve_graphs(const PreparedGraph& first, const PreparedGraph& second, Matrix* coupling,
                        Context& context) const;

  Objective objective_;
};

/// Throws InputError if it is not finite. Rounding can leave a true 0 slightly below it.
double checked_value(double value);

/// A Form as a Distance, or as an AtomDistance.
template <class Interface>
class SpaceDistance : public Interface, public Form {
 public:
  void declare(Schema& schema) override { declare_objective(schema); }
  void validate(std::vector<Objection>& objections) const override {
    validate_objective(objections);
  }
  void check_data(const DataOutline& data) const override { check_objective(data); }
  GraphParts parts_used() const override { return parts_in_objective(); }
  bool symmetric() const override { return has_symmetric_objective(); }
  bool gives_couplings() const override { return true; }
  bool moves_all_mass() const override { return !objective_.free_rows; }

  Prepared prepare(const Graph& graph) const override { return prepared(graph); }
  Solution between(const PreparedGraph& first, const PreparedGraph& second, Matrix* coupling,
                   Context& context) const override {
    return solve_graphs(first, second, coupling, context);
  }
  void require_pair_fits(Index first_nodes, Index second_nodes) const override {
    require_room(first_nodes, second_nodes);
  }
  std::optional<std::uint64_t> fingerprint(const PreparedGraph& graph) const override {
    return fgw::fingerprint(space_of(graph));
  }
};

}  // namespace gromlet::fgw
