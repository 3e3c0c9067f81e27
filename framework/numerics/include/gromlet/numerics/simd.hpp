#pragma once

// Products on padded matrices, on the widest vector unit that the processor has.

#include <gromlet/matrix.hpp>

namespace gromlet::simd {

/// A matrix that is only read entry by entry, so any layout will do.
struct Strided {
  const double* data = nullptr;
  Index rows = 0;
  Index columns = 0;
  Index row_step = 0;
  Index column_step = 1;

  Strided transposed() const { return {data, columns, rows, column_step, row_step}; }
};

inline Strided strided(const PaddedMatrix& matrix) {
  return {matrix.data(), matrix.rows(), matrix.columns(), matrix.stride(), 1};
}

/// result += scale · left · right. `right` points at rows with the stride of `result`.
void add_product(double scale, const Strided& left, const double* right, PaddedMatrix& result);
/// result += scale · left · right, for a sparse `left`.
void add_product(double scale, std::span<const Entry> left, const PaddedMatrix& right,
                 PaddedMatrix& result);
/// result(i, j) = scale · ‖left[:, i] − right[:, j]‖². Resizes `result`.
void squared_distances(double scale, const PaddedMatrix& left, const PaddedMatrix& right,
                       PaddedMatrix& result);

struct WeightedRow {
  double weight = 0;
  const double* values = nullptr;
};
/// target[j] += Σ weight · values[j], over `rows`. Neither need be padded.
void add_products(std::span<const WeightedRow> rows, std::span<double> target);
/// The same with min(weight, values[j]).
void add_minima(std::span<const WeightedRow> rows, std::span<double> target);

/// Scales a graph's kernel row as if each graph's value with itself were 1. Graphs whose own value
/// is 0 are like each other, and unlike the rest.
void to_cosines(std::span<double> row, double own, std::span<const double> others);

/// Half a Sinkhorn sweep: the `row_factors` under which kernel · diag(column_factors) has these
/// row `masses`, and the column sums of diag(row_factors) · kernel.
void fit_rows(const PaddedMatrix& kernel, std::span<const double> masses,
              std::span<const double> column_factors, std::span<double> row_factors,
              std::span<double> column_sums);

/// target ← keep · target + take · other
void blend(double keep, PaddedMatrix& target, double take, const PaddedMatrix& other);
double dot(const PaddedMatrix& left, const PaddedMatrix& right);
double largest_magnitude(const PaddedMatrix& matrix);
/// The first, if several are.
int cheapest_column(const PaddedMatrix& cost, Index row);
/// How far the row and column sums are from these, in L1, plus all negative entries. Empty
/// `columns` are not checked. NaN if an entry is.
double misplaced_mass(const PaddedMatrix& coupling, std::span<const double> rows,
                      std::span<const double> columns);
/// Each entry ← exp(entry), for entries of at most 0. The padding stays 0.
void exponentiate(PaddedMatrix& matrix);

inline double dot(const PaddedMatrix& left, std::span<const Entry> right) {
  double sum = 0;
  for (const Entry& entry : right) {
    sum += left(entry.row, entry.column) * entry.value;
  }
  return sum;
}

/// target += scale · entries
inline void add(double scale, std::span<const Entry> entries, PaddedMatrix& target) {
  for (const Entry& entry : entries) {
    target(entry.row, entry.column) += scale * entry.value;
  }
}

}  // namespace gromlet::simd
