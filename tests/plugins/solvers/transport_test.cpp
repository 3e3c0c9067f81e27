#include <algorithm>
#include <cmath>
#include <gromlet/interfaces/transport_solver.hpp>
#include <numeric>

#include "support/components.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

struct Transported {
  Solution solution;
  Matrix plan;
};

Transported transport(const std::string& solver, const Matrix& cost,
                      const std::vector<double>& rows, const std::vector<double>& columns,
                      Basis* basis = nullptr) {
  Basis cold;
  std::vector<Entry> entries;
  Transported result{
      make<TransportSolver>(solver)->solve(PaddedMatrix(cost), {rows, columns},
                                           basis != nullptr ? *basis : cold, entries, context()),
      Matrix(cost.rows(), cost.columns())};
  for (const Entry& entry : entries) {
    result.plan(entry.row, entry.column) += entry.value;
  }
  CHECK(marginal_error(result.plan, rows, columns) < 1e-12);
  CHECK(result.solution.value ==
        doctest::Approx(std::inner_product(cost.values().begin(), cost.values().end(),
                                           result.plan.data(), 0.0)));
  return result;
}

std::vector<double> uniform(Index count) { return std::vector<double>(count, 1.0 / count); }

/// A plan is optimal if and only if its residual graph has no negative cycle (Bellman-Ford).
bool is_optimal(const Matrix& cost, const Matrix& plan) {
  std::vector<double> rows(cost.rows(), 0.0);
  std::vector<double> columns(cost.columns(), 0.0);
  for (Index pass = 0; pass <= cost.rows() + cost.columns(); ++pass) {
    bool relaxed = false;
    const auto relax = [&](double& to, double through) {
      if (through < to - 1e-9) {
        to = through;
        relaxed = true;
      }
    };
    for (Index i = 0; i < cost.rows(); ++i) {
      for (Index j = 0; j < cost.columns(); ++j) {
        relax(columns[j], rows[i] + cost(i, j));
        relax(rows[i], plan(i, j) > 1e-13 ? columns[j] - cost(i, j) : rows[i]);
      }
    }
    if (!relaxed) {
      return true;
    }
  }
  return false;
}

TEST_CASE("each transport solver finds the linear program's value") {
  const Value& known = reference().at("transport");
  for (const auto& each : std::vector<std::pair<std::string, double>>{
           {"network-simplex", 1e-13},
           {"{use: ipot, iterations: 2000, tolerance: 1e-10}", 1e-7},
           {"{use: sinkhorn, epsilon: 0.002, iterations: 20000, tolerance: 1e-4}", 1e-3}}) {
    INFO(each.first);
    const auto found = transport(each.first, matrix_of(known.at("cost")),
                                 numbers_of(known.at("mu")), numbers_of(known.at("nu")));
    CHECK(found.solution.value == doctest::Approx(known.at("value").real()).epsilon(each.second));
    CHECK(found.solution.summary.stop == Stop::kConverged);
  }
}

TEST_CASE("the network simplex finds the best of all assignments") {
  Random random(1);
  for (int trial = 0; trial < 20; ++trial) {
    const Matrix cost = random_matrix(6, 6, random);
    std::vector<int> columns = {0, 1, 2, 3, 4, 5};
    double best = INFINITY;
    do {
      double total = 0;
      for (Index i = 0; i < 6; ++i) {
        total += cost(i, columns[i]) / 6;
      }
      best = std::min(best, total);
    } while (std::next_permutation(columns.begin(), columns.end()));
    CHECK(transport("network-simplex", cost, uniform(6), uniform(6)).solution.value ==
          doctest::Approx(best).epsilon(1e-12));
  }
}

TEST_CASE("the network simplex is optimal on any shape, with ties, cold and warm") {
  for_each_simd_target([] {
    Random random(2);
    for (const auto& shape : std::vector<std::pair<Index, Index>>{{1, 1},
                                                                  {1, 7},
                                                                  {7, 1},
                                                                  {33, 5},
                                                                  {5, 33},
                                                                  {16, 16},
                                                                  {24, 18},
                                                                  {40, 29},
                                                                  {64, 64},
                                                                  {70, 130}}) {
      for (const bool degenerate : {false, true}) {
        const auto rows = degenerate ? uniform(shape.first) : random_masses(shape.first, random);
        const auto columns =
            degenerate ? uniform(shape.second) : random_masses(shape.second, random);
        Basis basis;
        for (int solve = 0; solve < 3; ++solve) {
          Matrix cost = random_matrix(shape.first, shape.second, random);
          for (double& value : cost.values()) {
            value = degenerate ? std::round(value) : value;
          }
          CHECK(is_optimal(cost, transport("network-simplex", cost, rows, columns, &basis).plan));
          const auto again = transport("network-simplex", cost, rows, columns, &basis);
          CHECK(is_optimal(cost, again.plan));
          // An assignment keeps only its potentials, which leave ties to settle again.
          const bool is_assignment = degenerate && shape.first == shape.second;
          CHECK((is_assignment || again.solution.summary.iterations == 0));
        }
      }
    }
  });
}

TEST_CASE("the test of optimality rejects the product coupling") {
  CHECK_FALSE(is_optimal(matrix_of({{0, 1}, {1, 0}}), Matrix(2, 2, 0.25)));
}

TEST_CASE("entropic transport keeps the marginals at any epsilon and any scale of cost") {
  Random random(3);
  for (const std::string solver : {"ipot", "sinkhorn"}) {
    for (const std::string epsilon : {"1e-12", "1e-4", "0.1", "1e6"}) {
      for (const double scale : {0.0, 1e-30, 1.0, 1e30}) {
        Matrix cost = random_matrix(9, 5, random);
        for (double& value : cost.values()) {
          value *= scale;
        }
        const auto rows = random_masses(9, random);
        const auto columns = random_masses(5, random);
        const double exact = transport("network-simplex", cost, rows, columns).solution.value;
        std::string yaml = "{use: " + solver;
        yaml += ", epsilon: " + epsilon + "}";
        CHECK(transport(yaml, cost, rows, columns).solution.value >= exact - 1e-12 * scale);
      }
    }
  }
}

}  // namespace
}  // namespace gromlet::testing
