#include "space_distance.hpp"

#include <algorithm>
#include <gromlet/memory.hpp>
#include <gromlet/numerics/simd.hpp>
#include <gromlet/numerics/structure.hpp>
#include <gromlet/toolkit/scores.hpp>

#include "precision.hpp"

namespace gromlet::fgw {
namespace {

/// What a pair of graphs is solved on. Where only the columns are free, their masses mean nothing.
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

Problem& problem_of_thread() {
  thread_local Problem problem;
  return problem;
}

std::vector<double> divided(std::span<const double> mass, double divisor) {
  std::vector<double> result(mass.size());
  std::ranges::transform(mass, result.begin(), [&](double value) { return value / divisor; });
  return result;
}

}  // namespace

double checked_value(double value) {
  if (!std::isfinite(value)) {
    throw InputError("the distance overflows; lower 'q', or scale the features and weights down");
  }
  return std::max(value, 0.0);
}

void Form::declare_objective(Schema& schema) {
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
  schema
      .parameter(
          "loss", objective_.loss_name,
          "Between entries of the structures: |a - b| to the power q, or a log(a/b) - a + b.")
      .one_of({"square", "kl"});
  schema.parameter("edge_labels", objective_.edge_labels,
                   "Each edge label gets a structure of its own, so that only equal edges match.");
}

void Form::validate_objective(std::vector<Objection>& objections) const {
  if (objective_.is_kl() && (objective_.q != 2 || objective_.edge_labels)) {
    objections.push_back({"loss", "the loss 'kl' takes neither another 'q' nor 'edge_labels'"});
  }
  if (objective_.edge_labels && !objective_.takes_weights()) {
    objections.push_back({"edge_labels", "edge labels need the structure 'adjacency' or 'edges'"});
  }
}

void Form::check_objective(const DataOutline& data) const {
  if (objective_.edge_labels) {
    data.require_edge_labels();
  }
  if (objective_.is_kl() && data.has_negative_weights) {
    throw InputError("the loss 'kl' takes no negative weights; use 'square'");
  }
  if (!objective_.takes_weights()) {
    data.graphs.for_each([&](const Graph& graph) {
      if (data.has_negative_weights || graph.nodes() == data.largest_graph) {
        require_dense_structure(graph, objective_);
      }
    });
  }
}

GraphParts Form::parts_in_objective() const {
  return {.edge_labels = objective_.edge_labels,
          .arcs = objective_.takes_weights(),
          .loops = objective_.takes_weights(),
          .structure = objective_.structure == "adjacency" && !objective_.edge_labels};
}

bool Form::has_symmetric_objective() const { return treats_both_alike() && !objective_.is_kl(); }

Prepared Form::prepared(const Graph& graph) const {
  const GraphParts used = parts_in_objective();
  if (used.structure && graph.parts().structure) {
    return make_space(with_structure_as_weights(graph), objective_);
  }
  if (!graph.parts().without(used).any()) {
    return make_space(graph, objective_);
  }
  Graph seen = graph;
  seen.keep_parts(used);
  return make_space(seen, objective_);
}

const Problem& Form::problem_for(const PreparedGraph& first, const PreparedGraph& second) const {
  Problem& problem = problem_of_thread();
  problem.reset(space_of(first), space_of(second), objective_);
  return problem;
}

Solution Form::solve_spaces(const Space& rows, const Space& columns, WarmStart& state,
                            Context& context) const {
  if (const auto share = share_between_copies(); share && are_copies(rows, columns, objective_)) {
    // Its own, and the caller's copy.
    require_memory(2.0 * sizeof(double) * rows.nodes() * rows.nodes(), "the coupling of two copies",
                   "for graphs this large, use a dictionary of small atoms or a graph kernel");
    state.coupling.reset(rows.nodes(), rows.nodes());
    for (Index i = 0; i < rows.nodes(); ++i) {
      state.coupling(i, i) = *share * rows.mass[i];
    }
    return {};
  }
  Solution solution = solve(problem_for(rows, columns), state, context);
  solution.value = checked_value(solution.value);
  return solution;
}

Solution Form::solve_graphs(const PreparedGraph& first, const PreparedGraph& second,
                            Matrix* coupling, Context& context) const {
  const Space& left = solved_part(first);
  const Space& right = solved_part(second, objective_.free_columns && !objective_.free_rows);
  // Without a coupling to fill, this spares a huge graph's matrix with itself.
  if (coupling == nullptr && share_between_copies() && are_copies(left, right, objective_)) {
    return {};
  }
  const bool swapped = has_symmetric_objective() && !gives_rows(left, right);
  const Space& rows = swapped ? right : left;
  const Space& columns = swapped ? left : right;
  thread_local WarmStart state;
  state.coupling.reshape(0, 0);
  state.basis.clear();
  const Solution solution = solve_spaces(rows, columns, state, context);
  if (!objective_.free_rows) {
    warn_if_lost_in_rounding(rows, columns, objective_, solution.value, context);
  }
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

Solution Form::couple(const MatrixPair& pair, Matrix& coupling, Context& context) const {
  // Solvers take masses that sum to 1. With S = total · S′, F is total² times that of M / total.
  const double total = objective_.free_rows ? 1 : sum_of(pair.first_mass);
  const double second_total = objective_.free_rows ? 1 : sum_of(pair.second_mass);
  const Space rows = bare_space(pair.first, divided(pair.first_mass, total), objective_);
  const Space columns =
      bare_space(pair.second, divided(pair.second_mass, second_total), objective_);
  const double scale =
      share_between_copies().value_or(1) / std::max(sum_of(rows.mass), sum_of(columns.mass));
  thread_local PaddedMatrix guide;
  guide.reset(rows.nodes(), columns.nodes());
  for (Index i = 0; i < rows.nodes(); ++i) {
    for (Index j = 0; j < columns.nodes(); ++j) {
      guide(i, j) =
          pair.start.empty() ? scale * rows.mass[i] * columns.mass[j] : pair.start(i, j) / total;
    }
  }
  Problem& problem = problem_of_thread();
  problem.reset(rows, columns, objective_);
  problem.take_matrices(pair.cost, 1 / total, guide);
  WarmStart state;
  if (pair.keeps_start) {
    state.coupling = guide;
  }
  Solution solution = solve(problem, state, context);
  checked_value(solution.value);
  solution.value *= total * total;
  simd::blend(total, state.coupling, 0, state.coupling);
  coupling = state.coupling.unpadded();
  return solution;
}

}  // namespace gromlet::fgw
