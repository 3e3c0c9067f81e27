#include <algorithm>
#include <cmath>
#include <gromlet/numerics/float_matrix.hpp>
#include <numeric>

#include "products.hpp"

namespace gromlet {
namespace {

/// Up to this size, a dense product from the right is faster than two transpositions.
constexpr Index kMostDenseNodes = 32;

double centered_spread(std::span<const Entry> entries, std::span<const double> mass, double unit) {
  const double total = std::reduce(mass.begin(), mass.end());
  std::vector<double> row_means(mass.size());
  std::vector<double> column_means(mass.size());
  double squares = 0;
  for (const Entry& entry : entries) {
    const double value = entry.value / unit;
    row_means[entry.row] += value * mass[entry.column];
    column_means[entry.column] += value * mass[entry.row];
    squares += value * value * mass[entry.row] * mass[entry.column];
  }
  double mean = 0;
  for (std::size_t i = 0; i < mass.size(); ++i) {
    mean += mass[i] * row_means[i] / total;
    squares -= mass[i] * (row_means[i] * row_means[i] + column_means[i] * column_means[i]) / total;
  }
  return unit * std::sqrt(std::max(0.0, squares + mean * mean)) / total;
}

}  // namespace

void FloatMatrix::reshape(Index rows, Index columns) {
  rows_ = rows;
  columns_ = columns;
  const Index lines = padded(rows) * stride() / kLanes;
  if (std::ssize(lines_) < lines) {
    lines_.resize(lines);
  }
}

void FloatMatrix::reset(Index rows, Index columns) {
  reshape(rows, columns);
  std::fill_n(row(0), padded(rows) * stride(), 0.0F);
}

void FloatMatrix::assign(double scale, const PaddedMatrix& matrix) {
  reset(matrix.rows(), matrix.columns());
  simd::narrow(scale, matrix, *this);
}

void FloatMatrix::write(double scale, PaddedMatrix& matrix) const {
  matrix.reshape(rows_, columns_);
  simd::widen(scale, *this, matrix);
}

Factor::Factor(std::span<const Entry> entries, std::span<const double> mass) {
  const Index nodes = std::ssize(mass);
  double largest = 0;
  for (const Entry& entry : entries) {
    largest = std::max(largest, std::abs(entry.value));
  }
  unit = largest > 0 ? largest : 1;
  spread = centered_spread(entries, mass, unit);
  const bool is_dense = 4 * std::ssize(entries) > nodes * nodes;
  if (is_dense || nodes <= kMostDenseNodes) {
    transposed.reset(nodes, nodes);
    for (const auto& [row, column, value] : entries) {
      transposed(column, row) = static_cast<float>(value / unit);
    }
  }
  if (is_dense) {
    return;
  }
  offsets.assign(nodes + 1, 0);
  for (const Entry& entry : entries) {
    ++offsets[entry.row + 1];
  }
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  links.resize(entries.size());
  std::vector<int> next = offsets;
  for (const auto& [row, column, value] : entries) {
    links[next[row]++] = {column, static_cast<float>(value / unit)};
  }
}

void add_term(const ProductTerm& term, double scale, const FloatMatrix& coupling,
              const FloatMatrix* base, FloatMatrix& scratch, FloatMatrix& result,
              Context& context) {
  const Factor& left = *term.left;
  const Factor& right = *term.right;
  const Index rows = coupling.rows();
  const Index stride = coupling.stride();
  if (!left.is_sparse()) {
    for_bands(coupling, rows, context, [&](Index first, Index last) {
      simd::dense_product({1, left.transposed.row(0) + first, last - first, rows, 1,
                           left.transposed.stride(), coupling.row(0), stride, nullptr,
                           scratch.row(first)});
    });
  } else {
    // By columns, so that the rows which the links pick stay in the cache.
    for_bands(coupling, stride, context, [&](Index first, Index last) {
      simd::links_times(left, coupling.row(0) + first, last - first, stride,
                        scratch.row(0) + first);
    });
  }
  const auto weight = static_cast<float>(scale * term.weight * left.unit * right.unit);
  for_bands(coupling, rows, context, [&](Index first, Index last) {
    const float* start = base == nullptr ? nullptr : base->row(first);
    if (right.transposed.empty()) {
      simd::times_links(weight, scratch.row(first), last - first, right, start, result.row(first));
    } else {
      simd::dense_product({weight, scratch.row(first), last - first, coupling.columns(), stride, 1,
                           right.transposed.row(0), stride, start, result.row(first)});
    }
  });
}

}  // namespace gromlet
