#include "matrix_solver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/figures.hpp>
#include <gromlet/interfaces/distance.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/numerics/duals.hpp>
#include <gromlet/numerics/scaling.hpp>
#include <gromlet/toolkit/representation.hpp>
#include <gromlet/toolkit/scores.hpp>

namespace gromlet::python {
namespace {

void require_matrix(const Matrix& matrix, Index rows, Index columns, const char* name) {
  if (matrix.rows() != rows || matrix.columns() != columns || matrix.empty()) {
    throw InputError(fmt::format("{} has the shape ({}, {}), but needs ({}, {})", name,
                                 matrix.rows(), matrix.columns(), std::max<Index>(rows, 1),
                                 std::max<Index>(columns, 1)));
  }
  bool is_usable = true;
  for (const double value : matrix.values()) {
    is_usable &= std::abs(value) <= Graph::kLargestValue;
  }
  if (!is_usable) {
    throw InputError(fmt::format("{} must be finite, and below {}", name, Graph::kLargestValue));
  }
}

/// The nodes that have mass. Solvers take no others.
struct Support {
  Support(std::span<const double> given, Index nodes, const char* name) : count(nodes) {
    if (std::ssize(given) != nodes) {
      throw InputError(
          fmt::format("the {} masses are {}, for {} nodes", name, given.size(), nodes));
    }
    for (int node = 0; node < nodes; ++node) {
      if (!(given[node] >= 0 && std::isfinite(given[node]))) {
        throw InputError(fmt::format("the {} masses must be finite and not negative, but one is {}",
                                     name, given[node]));
      }
      if (given[node] > 0) {
        places.push_back(node);
        mass.push_back(given[node]);
      }
    }
    if (mass.empty()) {
      throw InputError(fmt::format("the {} masses are all 0", name));
    }
  }

  bool is_whole() const { return std::ssize(places) == count; }

  Index count;
  std::vector<int> places;
  std::vector<double> mass;
};

void require_balance(const Support& rows, const Support& columns) {
  const double first = sum_of(rows.mass);
  const double second = sum_of(columns.mass);
  if (std::abs(first - second) > 1.5e-6 * std::max(first, second)) {  // float32 passes.
    throw InputError(fmt::format("the masses must have equal sums, not {} and {}", first, second));
  }
}

/// `matrix`, or its part in `copy`.
const Matrix& cut(const Matrix& matrix, const Support& rows, const Support& columns, Matrix& copy) {
  return matrix.empty() || (rows.is_whole() && columns.is_whole())
             ? matrix
             : copy = submatrix(matrix, rows.places, columns.places);
}

Matrix with_empty_nodes(Matrix part, const Support& rows, const Support& columns) {
  if (rows.is_whole() && columns.is_whole()) {
    return part;
  }
  Matrix whole(rows.count, columns.count);
  for (Index i = 0; i < part.rows(); ++i) {
    for (Index j = 0; j < part.columns(); ++j) {
      whole(rows.places[i], columns.places[j]) = part(i, j);
    }
  }
  return whole;
}

}  // namespace

MatrixSolver::MatrixSolver(const host::Registry& registry, const Value& component)
    : built_(host::build_component(registry, component,
                                   {Distance::kInterface, TransportSolver::kInterface})) {}

MatrixSolver::Result MatrixSolver::couple(Session& session, const MatrixPair& pair) const {
  host::Runtime runtime = session.runtime(0);
  return couple_under(runtime, pair);
}

Matrix MatrixSolver::couple_all(Session& session, const Graphs& rows, const Graphs& columns) const {
  const Index cells = std::get<0>(rows.at(0)).rows() * std::get<0>(columns.at(0)).rows();
  require_memory(1.0 * sizeof(double) * cells * rows.size() * columns.size(), "the couplings",
                 "take a smaller batch");
  Matrix couplings(std::ssize(rows) * std::ssize(columns), cells);
  host::Runtime runtime = session.runtime(0);
  runtime.parallel_for(couplings.rows(), [&](Index pair) {
    const auto& [first, x, first_mass] = rows[pair / columns.size()];
    const auto& [second, y, second_mass] = columns[pair % columns.size()];
    Matrix cost(x.rows(), y.rows());
    for (Index i = 0; i < x.rows(); ++i) {
      for (Index j = 0; j < y.rows(); ++j) {
        cost(i, j) = squared_distance(x.row(i), y.row(j));
      }
    }
    const Matrix coupling =
        couple_under(runtime, {first, second, first_mass, second_mass, cost, Matrix()}).coupling;
    std::copy_n(coupling.data(), std::min(cells, std::ssize(coupling.values())),
                couplings.row(pair).begin());
  });
  return couplings;
}

MatrixSolver::Result MatrixSolver::couple_under(Context& context, const MatrixPair& pair) const {
  const auto& [first, second, first_mass, second_mass, cost, start, keeps_start] = pair;
  require_matrix(first, first.rows(), first.rows(), "C1");
  require_matrix(second, second.rows(), second.rows(), "C2");
  for (const auto& [matrix, name] : {std::pair(&cost, "M"), {&start, "the start"}}) {
    if (matrix->rows() + matrix->columns() > 0) {
      require_matrix(*matrix, first.rows(), second.rows(), name);
    }
  }
  const Support rows(first_mass, first.rows(), "first");
  const Support columns(second_mass, second.rows(), "second");
  const auto* for_atoms = dynamic_cast<const AtomDistance*>(built_.component.get());
  if (for_atoms != nullptr && !for_atoms->learns_mass()) {
    require_balance(rows, columns);
  }
  std::array<Matrix, 4> copies;
  Matrix coupling;
  const Solution solution = built_.as<MatrixCoupler>().couple(
      {cut(first, rows, rows, copies[0]), cut(second, columns, columns, copies[1]), rows.mass,
       columns.mass, cut(cost, rows, columns, copies[2]), cut(start, rows, columns, copies[3]),
       keeps_start},
      coupling, context);
  return {solution, with_empty_nodes(std::move(coupling), rows, columns)};
}

MatrixSolver::Result MatrixSolver::transport(Session& session, const Matrix& cost,
                                             const Masses& rows, const Masses& columns) const {
  require_matrix(cost, cost.rows(), cost.columns(), "M");
  Support first(rows, cost.rows(), "first");
  Support second(columns, cost.columns(), "second");
  require_balance(first, second);
  const double total = sum_of(first.mass);
  normalize_sum(first.mass);
  normalize_sum(second.mass);
  host::Runtime runtime = session.runtime(0);
  Matrix copy;
  Basis basis;
  std::vector<Entry> plan;
  Result result{built_.as<TransportSolver>().solve(PaddedMatrix(cut(cost, first, second, copy)),
                                                   {first.mass, second.mass}, basis, plan, runtime),
                Matrix(cost.rows(), cost.columns())};
  result.solution.value *= total;
  for (const auto& [i, j, mass] : plan) {
    result.coupling(first.places[i], second.places[j]) = total * mass;
  }
  return result;
}

std::pair<Matrix, Matrix> potentials_of(const Matrix& cost, const Matrix& plan) {
  require_matrix(plan, cost.rows(), cost.columns(), "the plan");
  std::vector<Entry> entries;
  list_entries(PaddedMatrix(plan), entries);
  const Duals duals = duals_of(PaddedMatrix(cost), entries);
  std::pair<Matrix, Matrix> both;
  both.first.append_row(duals.rows);
  both.second.append_row(duals.columns);
  return both;
}

}  // namespace gromlet::python
