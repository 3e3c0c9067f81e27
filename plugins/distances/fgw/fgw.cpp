// The fused Gromov-Wasserstein distance (Vayer, Chapel, Flamary, Tavenard and Courty, 2019), and
// its semi-relaxed form (Vincent-Cuaz, Flamary, Corneli, Vayer and Courty, 2022).

#include <gromlet/blame.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/coupling_check.hpp>
#include <gromlet/toolkit/multistart.hpp>

#include "bound.hpp"
#include "space_distance.hpp"
#include "statistics.hpp"

namespace gromlet::fgw {
namespace {

class Fgw : public SpaceDistance<AtomDistance> {
 public:
  void declare(Schema& schema) override {
    declare_objective(schema);
    schema.slot("solver", solver_, "conditional-gradient", "Finds the coupling.");
  }

  void validate(std::vector<Objection>& objections) const override {
    validate_objective(objections);
    if (objective_.free_columns && !solver_->handles_free_columns()) {
      objections.push_back({"solver", "this solver needs both marginals fixed; choose another"});
    }
  }

  Prepared prepare_atom(const Atom& atom) const override { return make_space(atom, objective_); }
  std::span<const int> node_order(const PreparedGraph& graph) const override {
    return space_of(graph).order;
  }

  double lower_bound(const PreparedGraph& first, const PreparedGraph& second) const override {
    return fgw::lower_bound(space_of(first), space_of(second), objective_);
  }

  Solution improve(const PreparedGraph& graph, const PreparedGraph& atom, WarmStart& state,
                   Context& context) const override {
    return solve_spaces(space_of(graph), space_of(atom), state, context);
  }

  double evaluate(const PreparedGraph& graph, const PreparedGraph& atom,
                  const PaddedMatrix& coupling) const override {
    thread_local PaddedMatrix gradient;
    const Problem& problem = problem_for(graph, atom);
    problem.gradient(coupling, gradient);
    return checked_value(objective(problem, coupling, gradient));
  }

  void accumulate(const PreparedGraph& graph, const PreparedGraph& atom,
                  const PaddedMatrix& coupling, double weight,
                  AtomStatistics& statistics) const override {
    fgw::accumulate(space_of(graph), space_of(atom), objective_, coupling, weight, statistics);
  }
  Atom coarsen(const PreparedGraph& graph, const PaddedMatrix& coupling) const override {
    return fgw::coarsen(space_of(graph), coupling);
  }
  void widen(const PreparedGraph& graph, AtomBox& box) const override {
    fgw::widen(space_of(graph), box);
  }

  bool quadratic() const override { return objective_.q == 2 && !objective_.is_kl(); }
  bool learns_mass() const override { return objective_.free_columns; }

 private:
  Solution solve(const Problem& problem, WarmStart& state, Context& context) const override {
    const Solution solution =
        blaming(*solver_, [&] { return solver_->solve(problem, state, context); });
    checked_value(solution.value);
    require_marginals(state.coupling,
                      {problem.marginals.rows, problem.free_columns ? std::span<const double>()
                                                                    : problem.marginals.columns},
                      *solver_, context);
    return solution;
  }

  Slot<CouplingSolver> solver_;
};

class SemiRelaxedFgw final : public Fgw {
 public:
  SemiRelaxedFgw() { objective_.free_columns = true; }
};

GROMLET_COMPONENT(Fgw, "fgw", "Fused Gromov-Wasserstein: matches nodes by features and structure.");
GROMLET_COMPONENT(SemiRelaxedFgw, "semi-relaxed-fgw",
                  "FGW in which the first graph picks the second's node masses; not symmetric.");

}  // namespace
}  // namespace gromlet::fgw
