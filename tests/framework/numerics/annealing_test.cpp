#include <algorithm>
#include <bit>
#include <cmath>
#include <gromlet/numerics/annealing.hpp>
#include <gromlet/numerics/assignment.hpp>
#include <gromlet/numerics/scaling.hpp>
#include <gromlet/numerics/simd.hpp>
#include <numeric>
#include <set>

#include "support/components.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

/// Over all subsets of the columns.
double least_assignment_cost(const Matrix& cost) {
  std::vector<double> least(std::size_t{1} << cost.columns(), INFINITY);
  least[0] = 0;
  double best = INFINITY;
  for (unsigned used = 0; used < least.size(); ++used) {
    const Index row = std::popcount(used);
    best = row == cost.rows() ? std::min(best, least[used]) : best;
    for (unsigned j = 0; j < cost.columns() && row < cost.rows(); ++j) {
      double& next = least[used | 1U << j];
      next = (used >> j & 1U) == 0 ? std::min(next, least[used] + cost(row, j)) : next;
    }
  }
  return best;
}

TEST_CASE("an assignment has the least cost, also among ties and from earlier potentials") {
  for_each_simd_target([] {
    Random random(1);
    for (int trial = 0; trial < 40; ++trial) {
      const Index columns = 1 + trial % 10;
      const Index rows = trial % 3 == 0 ? (columns + 1) / 2 : columns;
      Assignment assignment;
      for (const double levels : {3.0, 1e9}) {
        Matrix cost = random_matrix(rows, columns, random);
        std::ranges::transform(cost.values(), cost.data(),
                               [&](double value) { return std::round(value * levels) / levels; });
        assign(PaddedMatrix(cost), assignment);
        double total = 0;
        for (Index i = 0; i < rows; ++i) {
          total += cost(i, assignment.columns[i]);
        }
        CHECK(std::ssize(std::set(assignment.columns.begin(), assignment.columns.end())) == rows);
        CHECK(total <= least_assignment_cost(cost) + rows * assignment.precision + 1e-12);
        CHECK(assignment.precision < 1e-6);
      }
    }
  });
}

Matrix sparse_matrix(Index size, double density, Random& random) {
  Matrix matrix = random_matrix(size, size, random);
  for (double& value : matrix.values()) {
    value = random.uniform() < density ? value : 0;
  }
  return matrix;
}

Factor factor_of(const Matrix& matrix) {
  std::vector<Entry> entries;
  list_entries(PaddedMatrix(matrix), entries);
  return {entries, std::vector(matrix.rows(), 1.0 / matrix.rows())};
}

/// left · rightᵀ
Matrix times_transposed(const Matrix& left, const Matrix& right) {
  Matrix result(left.rows(), right.rows());
  for (Index i = 0; i < left.rows(); ++i) {
    for (Index j = 0; j < right.rows(); ++j) {
      result(i, j) =
          std::inner_product(left.row(i).begin(), left.row(i).end(), right.row(j).begin(), 0.0);
    }
  }
  return result;
}

TEST_CASE("products in float32 equal the plain ones, for sparse and dense factors of any size") {
  Random random(2);
  for (const auto& shape : {std::pair(1, 2), {5, 17}, {16, 33}, {47, 8}, {130, 140}}) {
    for (const auto& densities : {std::pair(0.05, 0.05), {1.0, 0.05}, {0.05, 1.0}, {1.0, 1.0}}) {
      const Matrix left = sparse_matrix(shape.first, densities.first, random);
      const Matrix right = sparse_matrix(shape.second, densities.second, random);
      const Matrix coupling = random_matrix(shape.first, shape.second, random);
      const Matrix expected = times_transposed(left, times_transposed(right, coupling));
      const Factor first = factor_of(left);
      const Factor second = factor_of(right);
      for_each_simd_target([&] {
        FloatMatrix plan;
        plan.assign(1, PaddedMatrix(coupling));
        FloatMatrix scratch = plan;
        FloatMatrix result = plan;
        add_term({&first, &second, 4}, 0.5, plan, nullptr, scratch, result, context(2));
        PaddedMatrix found;
        result.write(0.5, found);
        CHECK(largest_difference(found.unpadded(), expected) < 1e-3);
      });
    }
  }
}

TEST_CASE("a step of annealing is Sinkhorn's scaling of the kernel") {
  Random random(3);
  for (const auto& shape : {std::pair(3, 5), {17, 16}, {150, 131}}) {
    const Matrix cost = random_matrix(shape.first, shape.second, random);
    const std::vector<double> rows = random_masses(shape.first, random);
    const std::vector<double> columns = random_masses(shape.second, random);
    for_each_simd_target([&] {
      Scaling scaling;
      scaling.reset({rows, columns});
      scaling.tilt(PaddedMatrix(cost), 1 / std::log(2));
      scaling.project(100, 1e-12);
      const Matrix expected = scaling.rounded().unpadded();
      Annealing annealing;
      annealing.reset({rows, columns});
      annealing.cost().assign(1, PaddedMatrix(cost));
      annealing.step({1, 1, 40}, context(2));
      PaddedMatrix plan;
      annealing.plan().write(1 / annealing.total(), plan);
      CHECK(marginal_error(plan.unpadded(), rows, columns) < 1e-4);
      // Its exponential is only within 6%.
      CHECK(largest_difference(plan.unpadded(), expected) <
            0.06 * std::ranges::max(expected.values()));
    });
  }
}

TEST_CASE("weighted rows add up, at lengths around the vector widths") {
  Random random(4);
  for (const Index length : {1, 15, 32, 33, 70, 129}) {
    const Matrix values = random_matrix(3, length, random);
    const std::vector<simd::WeightedRow> rows = {{0.5, values.row(1).data()},
                                                 {-2, values.row(2).data()}};
    std::vector<double> products(length);
    std::vector<double> minima(length);
    for (Index j = 0; j < length; ++j) {
      products[j] = values(0, j) + 0.5 * values(1, j) - 2 * values(2, j);
      minima[j] = values(0, j) + std::min(0.5, values(1, j)) + std::min(-2.0, values(2, j));
    }
    for_each_simd_target([&] {
      Matrix found = values;
      simd::add_products(rows, found.row(0));
      CHECK(largest_difference(found.row(0), products) < 1e-12);
      found = values;
      simd::add_minima(rows, found.row(0));
      CHECK(largest_difference(found.row(0), minima) < 1e-12);
    });
  }
}

}  // namespace
}  // namespace gromlet::testing
