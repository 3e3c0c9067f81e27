// The fused Gromov-Wasserstein distance (Vayer, Chapel, Flamary, Tavenard and Courty, 2019), and
// its semi-relaxed form (Vincent-Cuaz, Flamary, Corneli, Vayer and Courty, 2022).

#include <algorithm>
#include <gromlet/blame.hpp>
#include <gromlet/data_outline.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/numerics/structure.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/coupling_check.hpp>
#include <gromlet/toolkit/multistart.hpp>

#include "bound.hpp"
#include "precision.hpp"
#include "problem.hpp"
#include "statistics.hpp"

namespace gromlet::fgw {
namespace {

const Space& space_of(const PreparedGraph& graph) { return static_cast<const Space&>(graph); }

/// What a pair of graphs is solved on. Where columns are free, their masses mean nothing.
const Space& solved_part(const PreparedGraph& graph, bool has_free_mass = false) {
  const Space& whole = space_of(graph);
  return whole.support && !has_free_mass ? *whole.support : whole;
}

/// A total order on canonical forms, so that a pair is solved the same way round in either order.
/// The larger graph gives the rows, which suits the simplex.
bool gives_rows(const Space& first, const Space& second) {
  return first.nodes() != second.nodes() ? first.nodes() > second.nodes()
                                         : std::tie(first.hash, first.indicators.columns) >=
                                               std::tie(second.hash, second.indicators.columns);
}

class Fgw : public AtomDistance {
 public:
  void declare(Schema& schema) override {
    schema
        .parameter("alpha", objective_.alpha,
                   "The weight of structure: 0 is features only, 1 structure only.")
        .at_least(0)
        .at_most(1);
    schema.parameter("q", objective_.q, "The power of each difference; 2 is by far the fastest.")
        .at_least(1);
    schema
        .parameter("structure", objective_.structure,
                   "The matrix that describes a graph's structure. adjacency takes the data's own "
                   "distances where it has them, and edges never does.")
        .one_of({"adjacency", "edges", "shortest-path", "heat"});
    schema.parameter("heat_time", objective_.heat_time, "t in exp(-tL), for the structure 'heat'.")
        .above(0);
    schema.slot("solver", solver_, "conditional-gradient", "Finds the coupling.");
  }

  void validate(std::vector<Objection>& objections) const override {
    if (objective_.free_columns && !solver_->handles_free_columns()) {
      objections.push_back({"solver", "this solver needs both marginals fixed; choose another"});
    }
  }

  GraphParts parts_used() const override {
    return {.structure = objective_.structure == "adjacency"};
  }

  Prepared prepare(const Graph& graph) const override {
    return parts_used().structure && graph.parts().structure
               ? make_space(with_structure_as_weights(graph), objective_)
               : make_space(graph, objective_);
  }
  Prepared prepare_atom(const Atom& atom) const override { return make_space(atom, objective_); }
  std::span<const int> node_order(const PreparedGraph& graph) const override {
    return space_of(graph).order;
  }

  Solution between(const PreparedGraph& first, const PreparedGraph& second, Matrix* coupling,
                   Context& context) const override {
    const Space& left = solved_part(first);
    const Space& right = solved_part(second, objective_.free_columns);
    // Without a coupling to fill, this spares a huge graph's matrix with itself.
    if (coupling == nullptr && are_copies(left, right, objective_)) {
      return {};
    }
    const bool swapped = symmetric() && !gives_rows(left, right);
    const Space& rows = swapped ? right : left;
    const Space& columns = swapped ? left : right;
    thread_local WarmStart state;
    state.coupling.reshape(0, 0);
    state.basis.clear();
    const Solution solution = improve(rows, columns, state, context);
    warn_if_lost_in_rounding(rows, columns, objective_, solution.value, context);
    if (coupling != nullptr) {
      *coupling = Matrix(space_of(first).nodes(), space_of(second).nodes());
      for (Index i = 0; i < rows.nodes(); ++i) {
        for (Index j = 0; j < columns.nodes(); ++j) {
          (swapped ? (*coupling)(columns.order[j], rows.order[i])
                   : (*coupling)(rows.order[i], columns.order[j])) = state.coupling(i, j);
        }
      }
    }
    return solution;
  }

  void require_pair_fits(Index first_nodes, Index second_nodes) const override {
    require_room(first_nodes, second_nodes);
  }

  void check_data(const DataOutline& data) const override {
    if (!objective_.takes_weights()) {
      data.graphs.for_each([&](const Graph& graph) {
        if (data.has_negative_weights || graph.nodes() == data.largest_graph) {
          require_dense_structure(graph, objective_);
        }
      });
    }
  }

  double lower_bound(const PreparedGraph& first, const PreparedGraph& second) const override {
    return fgw::lower_bound(space_of(first), space_of(second), objective_);
  }

  std::optional<std::uint64_t> fingerprint(const PreparedGraph& graph) const override {
    return fgw::fingerprint(space_of(graph));
  }

  Solution improve(const PreparedGraph& graph, const PreparedGraph& atom, WarmStart& state,
                   Context& context) const override {
    const Space& rows = space_of(graph);
    if (are_copies(rows, space_of(atom), objective_)) {
      // Its own, and the caller's copy.
      require_memory(2.0 * sizeof(double) * rows.nodes() * rows.nodes(),
                     "the coupling of two copies",
                     "for graphs this large, use a dictionary of small atoms or a graph kernel");
      state.coupling.reset(rows.nodes(), rows.nodes());
      for (Index i = 0; i < rows.nodes(); ++i) {
        state.coupling(i, i) = rows.mass[i];
      }
      return {};
    }
    const Problem& problem = problem_for(graph, atom);
    Solution solution = blaming(*solver_, [&] { return solver_->solve(problem, state, context); });
    solution.value = checked(solution.value);
    require_marginals(
        state.coupling,
        {rows.mass, problem.free_columns ? std::span<const double>() : problem.marginals.columns},
        *solver_, context);
    return solution;
  }

  double evaluate(const PreparedGraph& graph, const PreparedGraph& atom,
                  const PaddedMatrix& coupling) const override {
    thread_local PaddedMatrix gradient;
    const Problem& problem = problem_for(graph, atom);
    problem.gradient(coupling, gradient);
    return checked(objective(problem, coupling, gradient));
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

  bool quadratic() const override { return objective_.q == 2; }
  bool symmetric() const override { return !objective_.free_columns; }
  bool learns_mass() const override { return objective_.free_columns; }

 protected:
  void free_columns() { objective_.free_columns = true; }

 private:
  const Problem& problem_for(const PreparedGraph& first, const PreparedGraph& second) const {
    thread_local Problem problem;
    problem.reset(space_of(first), space_of(second), objective_);
    return problem;
  }

  /// Rounding can leave a true 0 slightly below it.
  static double checked(double value) {
    if (!std::isfinite(value)) {
      throw InputError("the distance overflows; lower 'q', or scale the features and weights down");
    }
    return std::max(value, 0.0);
  }

  Objective objective_;
  Slot<CouplingSolver> solver_;
};

class SemiRelaxedFgw final : public Fgw {
 public:
  SemiRelaxedFgw() { free_columns(); }
};

GROMLET_COMPONENT(Fgw, "fgw", "Fused Gromov-Wasserstein: matches nodes by features and structure.");
GROMLET_COMPONENT(SemiRelaxedFgw, "semi-relaxed-fgw",
                  "FGW in which the first graph picks the second's node masses; not symmetric.");

}  // namespace
}  // namespace gromlet::fgw
