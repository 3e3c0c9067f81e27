#include "plain_transport.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "checks.hpp"

namespace gromlet::conformance {
namespace {

constexpr double kNoMass = 1e-14;

/// The cheapest ways from the rows that have mass left: forwards along any entry, and backwards
/// along those in use. By Bellman and Ford.
struct Paths {
  Paths(const Matrix& cost, const Matrix& plan, std::span<const double> supply, double slack)
      : to_row(cost.rows(), INFINITY),
        to_column(cost.columns(), INFINITY),
        column_before(cost.rows(), -1),
        row_before(cost.columns(), -1) {
    for (Index i = 0; i < cost.rows(); ++i) {
      to_row[i] = supply[i] > kNoMass ? 0 : INFINITY;
    }
    for (bool changed = true; changed;) {
      changed = false;
      for (Index i = 0; i < cost.rows(); ++i) {
        for (Index j = 0; j < cost.columns(); ++j) {
          if (to_row[i] + cost(i, j) < to_column[j] - slack) {
            to_column[j] = to_row[i] + cost(i, j);
            row_before[j] = i;
            changed = true;
          } else if (plan(i, j) > kNoMass && to_column[j] - cost(i, j) < to_row[i] - slack) {
            to_row[i] = to_column[j] - cost(i, j);
            column_before[i] = j;
            changed = true;
          }
        }
      }
    }
  }

  std::vector<double> to_row;
  std::vector<double> to_column;
  std::vector<Index> column_before;
  std::vector<Index> row_before;
};

/// Sends as much as fits along the path to `column`.
void send_to(Index column, const Paths& paths, std::vector<double>& supply,
             std::vector<double>& demand, Matrix& plan) {
  double amount = demand[column];
  Index source = paths.row_before[column];
  for (; paths.column_before[source] >= 0; source = paths.row_before[paths.column_before[source]]) {
    amount = std::min(amount, plan(source, paths.column_before[source]));
  }
  amount = std::min(amount, supply[source]);
  supply[source] -= amount;
  demand[column] -= amount;
  while (column >= 0) {
    const Index row = paths.row_before[column];
    plan(row, column) += amount;
    column = paths.column_before[row];
    if (column >= 0) {
      plan(row, column) -= amount;
    }
  }
}

}  // namespace

Matrix cheapest_plan(const Matrix& cost, const Marginals& marginals) {
  Matrix plan(cost.rows(), cost.columns());
  if (marginals.columns.empty()) {
    for (Index i = 0; i < cost.rows(); ++i) {
      plan(i, std::ranges::min_element(cost.row(i)) - cost.row(i).begin()) = marginals.rows[i];
    }
    return plan;
  }
  std::vector<double> supply(marginals.rows.begin(), marginals.rows.end());
  std::vector<double> demand(marginals.columns.begin(), marginals.columns.end());
  const double slack = 1e-13 * std::sqrt(inner_product(cost, cost));
  for (Index column = 0; column < cost.columns(); ++column) {
    while (demand[column] > kNoMass && std::ranges::max(supply) > kNoMass) {
      send_to(column, Paths(cost, plan, supply, slack), supply, demand, plan);
    }
  }
  return plan;
}

Matrix product_plan(const Marginals& marginals) {
  Matrix plan(std::ssize(marginals.rows), std::ssize(marginals.columns));
  for (Index i = 0; i < plan.rows(); ++i) {
    for (Index j = 0; j < plan.columns(); ++j) {
      plan(i, j) = marginals.rows[i] * marginals.columns[j];
    }
  }
  return plan;
}

double inner_product(const Matrix& left, const Matrix& right) {
  return std::inner_product(left.values().begin(), left.values().end(), right.data(), 0.0);
}

Matrix dense_plan(std::span<const Entry> plan, Index rows, Index columns) {
  Matrix dense(rows, columns);
  for (const auto& [row, column, value] : plan) {
    if (row < 0 || row >= rows || column < 0 || column >= columns) {
      throw Violation{fmt::format("entries within {} x {}", rows, columns),
                      fmt::format("one at ({}, {})", row, column)};
    }
    dense(row, column) += value;
  }
  return dense;
}

}  // namespace gromlet::conformance
