#include <algorithm>
#include <cmath>
#include <gromlet/numerics/simd.hpp>

#include "products.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd.cpp"
#include <hwy/foreach_target.h>
// The order matters.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gromlet::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, PaddedMatrix::kLanes>;
using Vector = hn::Vec<Tag>;
constexpr Tag kTag;

HWY_INLINE Index lanes() { return static_cast<Index>(hn::Lanes(kTag)); }

/// The running results for one row of a tile: one vector, or two where that fills a cache line.
struct TileRow {
  static constexpr bool kTwoVectors = 2 * hn::MaxLanes(kTag) <= PaddedMatrix::kLanes;

  template <class Step>
  HWY_INLINE void take(double factor, const double* right, Step step) {
    const Vector left = hn::Set(kTag, factor);
    low = step(left, hn::Load(kTag, right), low);
    if constexpr (kTwoVectors) {
      high = step(left, hn::Load(kTag, right + lanes()), high);
    }
  }

  template <class Finish>
  HWY_INLINE void hand_over(Index row, Index column, Finish finish) const {
    finish(row, column, low);
    if constexpr (kTwoVectors) {
      finish(row, column + lanes(), high);
    }
  }

  Vector low;
  Vector high;
};

/// Folds `step` over the columns of `left` and the rows of `right`, and hands each vector of the
/// result to `finish`. Four rows at a time, to share loads and hide the latency of the sums.
template <class Step, class Finish>
HWY_INLINE void fold_rows(const Strided& left, const double* right, Index stride, Step step,
                          Finish finish) {
  const Index last = left.rows - 1;
  const Index row_step = left.columns > 0 ? left.row_step : 0;  // Without columns, data is null.
  for (Index i = 0; i <= last; i += 4) {
    const double* row0 = left.data + i * row_step;
    const double* row1 = left.data + std::min(i + 1, last) * row_step;
    const double* row2 = left.data + std::min(i + 2, last) * row_step;
    const double* row3 = left.data + std::min(i + 3, last) * row_step;
    for (Index j = 0; j < stride; j += (TileRow::kTwoVectors ? 2 : 1) * lanes()) {
      TileRow sum0{hn::Zero(kTag), hn::Zero(kTag)};
      TileRow sum1 = sum0;
      TileRow sum2 = sum0;
      TileRow sum3 = sum0;
      for (Index k = 0; k < left.columns; ++k) {
        const double* other = right + k * stride + j;
        const Index at = k * left.column_step;
        sum0.take(row0[at], other, step);
        sum1.take(row1[at], other, step);
        sum2.take(row2[at], other, step);
        sum3.take(row3[at], other, step);
      }
      sum0.hand_over(i, j, finish);
      if (i + 1 <= last) {
        sum1.hand_over(i + 1, j, finish);
      }
      if (i + 2 <= last) {
        sum2.hand_over(i + 2, j, finish);
      }
      if (i + 3 <= last) {
        sum3.hand_over(i + 3, j, finish);
      }
    }
  }
}

void distances(double scale, Strided left, const double* right, Index columns, double* result) {
  const Vector factor = hn::Set(kTag, scale);
  const Index stride = PaddedMatrix::padded(columns);
  fold_rows(
      left, right, stride,
      [](Vector a, Vector b, Vector sum) HWY_ATTR {
        const Vector difference = hn::Sub(a, b);
        return hn::MulAdd(difference, difference, sum);
      },
      [=](Index i, Index j, Vector sum) HWY_ATTR {
        const auto in_use = hn::FirstN(kTag, std::clamp<Index>(columns - j, 0, lanes()));
        hn::Store(hn::IfThenElseZero(in_use, hn::Mul(factor, sum)), kTag, result + i * stride + j);
      });
}

/// Inlined with a constant stride, the inner loop unrolls.
HWY_INLINE void add_scaled_rows(double scale, const Entry* entries, Index count,
                                const double* right, Index stride, double* result) {
  for (const Entry* entry = entries; entry != entries + count; ++entry) {
    const Vector factor = hn::Set(kTag, scale * entry->value);
    const double* source = right + entry->column * stride;
    double* target = result + entry->row * stride;
#pragma GCC unroll 5
    for (Index j = 0; j < stride; j += lanes()) {
      hn::Store(hn::MulAdd(factor, hn::Load(kTag, source + j), hn::Load(kTag, target + j)), kTag,
                target + j);
    }
  }
}

void sparse_product(double scale, const Entry* entries, Index count, const double* right,
                    Index stride, double* result) {
  switch (stride) {
    case 8:
      return add_scaled_rows(scale, entries, count, right, 8, result);
    case 16:
      return add_scaled_rows(scale, entries, count, right, 16, result);
    case 24:
      return add_scaled_rows(scale, entries, count, right, 24, result);
    case 32:
      return add_scaled_rows(scale, entries, count, right, 32, result);
    default:
      return add_scaled_rows(scale, entries, count, right, stride, result);
  }
}

void blend_values(double keep, double* target, double take, const double* other, Index size) {
  for (Index i = 0; i < size; i += lanes()) {
    const Vector kept = hn::Mul(hn::Set(kTag, keep), hn::Load(kTag, target + i));
    hn::Store(hn::MulAdd(hn::Set(kTag, take), hn::Load(kTag, other + i), kept), kTag, target + i);
  }
}

double dot_values(const double* left, const double* right, Index size) {
  // Four sums, since each addition waits for the one before it.
  Vector sums[4] = {hn::Zero(kTag), hn::Zero(kTag), hn::Zero(kTag), hn::Zero(kTag)};  // NOLINT
  Index i = 0;
  for (; i + 4 * lanes() <= size; i += 4 * lanes()) {
#pragma GCC unroll 4
    for (Index k = 0; k < 4; ++k) {
      const Index at = i + k * lanes();
      sums[k] = hn::MulAdd(hn::Load(kTag, left + at), hn::Load(kTag, right + at), sums[k]);
    }
  }
  for (; i < size; i += lanes()) {
    sums[0] = hn::MulAdd(hn::Load(kTag, left + i), hn::Load(kTag, right + i), sums[0]);
  }
  const Vector sum = hn::Add(hn::Add(sums[0], sums[1]), hn::Add(sums[2], sums[3]));
  return hn::GetLane(hn::SumOfLanes(kTag, sum));
}

/// Folds `step` over the rows, into `target`, with eight vectors of it in registers.
template <class Step>
HWY_INLINE void fold_weighted(const WeightedRow* rows, Index count, double* target, Index size,
                              Step step) {
  const auto fold = [&]<Index kVectors>(auto tag, Index first) HWY_ATTR {
    const auto width = static_cast<Index>(hn::Lanes(tag));
    hn::Vec<decltype(tag)> sums[kVectors];  // NOLINT
#pragma GCC unroll 8
    for (Index k = 0; k < kVectors; ++k) {
      sums[k] = hn::LoadU(tag, target + first + k * width);
    }
    for (const WeightedRow* row = rows; row != rows + count; ++row) {
      const auto weight = hn::Set(tag, row->weight);
#pragma GCC unroll 8
      for (Index k = 0; k < kVectors; ++k) {
        sums[k] = hn::Add(sums[k], step(weight, hn::LoadU(tag, row->values + first + k * width)));
      }
    }
#pragma GCC unroll 8
    for (Index k = 0; k < kVectors; ++k) {
      hn::StoreU(sums[k], tag, target + first + k * width);
    }
  };
  Index j = 0;
  for (; j + 8 * lanes() <= size; j += 8 * lanes()) {
    fold.template operator()<8>(kTag, j);
  }
  for (; j < size; ++j) {
    fold.template operator()<1>(hn::CappedTag<double, 1>(), j);
  }
}

void weighted_products(const WeightedRow* rows, Index count, double* target, Index size) {
  fold_weighted(rows, count, target, size, [](auto a, auto b) HWY_ATTR { return hn::Mul(a, b); });
}

void weighted_minima(const WeightedRow* rows, Index count, double* target, Index size) {
  fold_weighted(rows, count, target, size, [](auto a, auto b) HWY_ATTR { return hn::Min(a, b); });
}

void cosines(double* row, double own, const double* others, Index size) {
  const auto divide = [&](auto tag, Index j) HWY_ATTR {
    const auto other = hn::LoadU(tag, others + j);
    const auto product = hn::Mul(hn::Set(tag, own), other);
    const auto alike = hn::IfThenElseZero(hn::Eq(other, hn::Set(tag, own)), hn::Set(tag, 1.0));
    const auto cosine = hn::Div(hn::LoadU(tag, row + j), hn::Sqrt(product));
    hn::StoreU(hn::IfThenElse(hn::Gt(product, hn::Zero(tag)), cosine, alike), tag, row + j);
  };
  Index j = 0;
  for (; j + lanes() <= size; j += lanes()) {
    divide(kTag, j);
  }
  for (; j < size; ++j) {
    divide(hn::CappedTag<double, 1>(), j);
  }
}

int least_place(const double* values, Index count) {
  Vector least = hn::Set(kTag, values[0]);
  for (Index j = 0; j < count; j += lanes()) {
    const auto in_use = hn::FirstN(kTag, std::min(count - j, lanes()));
    least = hn::Min(least, hn::IfThenElse(in_use, hn::Load(kTag, values + j), least));
  }
  least = hn::MinOfLanes(kTag, least);
  for (Index j = 0; j < count; j += lanes()) {
    if (const Index lane = hn::FindFirstTrue(kTag, hn::Eq(hn::Load(kTag, values + j), least));
        lane >= 0) {
      return static_cast<int>(std::min(j + lane, count - 1));
    }
  }
  return 0;
}

void sweep_rows(const double* kernel, Index rows, Index stride, const double* masses,
                const double* column_factors, double* row_factors, double* column_sums) {
  for (Index i = 0; i < rows; ++i) {
    const double* row = kernel + i * stride;
    row_factors[i] = masses[i] / dot_values(row, column_factors, stride);
    const Vector factor = hn::Set(kTag, row_factors[i]);
    for (Index j = 0; j < stride; j += lanes()) {
      const Vector sum = hn::Load(kTag, column_sums + j);
      hn::Store(hn::MulAdd(factor, hn::Load(kTag, row + j), sum), kTag, column_sums + j);
    }
  }
}

double largest_value(const double* values, Index size) {
  Vector largest = hn::Zero(kTag);
  for (Index i = 0; i < size; i += lanes()) {
    largest = hn::Max(largest, hn::Abs(hn::Load(kTag, values + i)));
  }
  return hn::GetLane(hn::MaxOfLanes(kTag, largest));
}

/// Adds the rows to `column_sums`. Returns how far their sums are from `masses`, plus what is
/// negative.
double row_errors(const double* values, Index rows, Index stride, const double* masses,
                  double* column_sums) {
  double error = 0;
  Vector negative = hn::Zero(kTag);
  for (Index i = 0; i < rows; ++i) {
    Vector sum = hn::Zero(kTag);
    for (Index j = 0; j < stride; j += lanes()) {
      const Vector value = hn::Load(kTag, values + i * stride + j);
      sum = hn::Add(sum, value);
      negative = hn::Add(negative, hn::Min(value, hn::Zero(kTag)));
      hn::Store(hn::Add(value, hn::Load(kTag, column_sums + j)), kTag, column_sums + j);
    }
    error += std::abs(hn::GetLane(hn::SumOfLanes(kTag, sum)) - masses[i]);
  }
  return error - hn::GetLane(hn::SumOfLanes(kTag, negative));
}

void exp_values(double* values, Index rows, Index columns) {
  // Below this, products of results would be subnormal, which is slow.
  const Vector cutoff = hn::Set(kTag, -300.0);
  const Index stride = PaddedMatrix::padded(columns);
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < columns; j += lanes()) {
      const auto in_use = hn::FirstN(kTag, std::min(columns - j, lanes()));
      const Vector value = hn::Load(kTag, values + i * stride + j);
      const Vector power = hn::Exp(kTag, hn::Max(value, cutoff));
      hn::Store(hn::IfThenElseZero(hn::And(in_use, hn::Gt(value, cutoff)), power), kTag,
                values + i * stride + j);
    }
  }
}

}  // namespace gromlet::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gromlet::simd {

HWY_EXPORT(distances);
HWY_EXPORT(sparse_product);
HWY_EXPORT(blend_values);
HWY_EXPORT(dot_values);
HWY_EXPORT(weighted_products);
HWY_EXPORT(weighted_minima);
HWY_EXPORT(cosines);
HWY_EXPORT(least_place);
HWY_EXPORT(sweep_rows);
HWY_EXPORT(largest_value);
HWY_EXPORT(row_errors);
HWY_EXPORT(exp_values);

void add_product(double scale, const Strided& left, const double* right, PaddedMatrix& result) {
  if (left.columns > 0) {
    double_product({scale, left.data, left.rows, left.columns, left.row_step, left.column_step,
                    right, result.stride(), result.data(), result.data()});
  }
}

void add_product(double scale, std::span<const Entry> left, const PaddedMatrix& right,
                 PaddedMatrix& result) {
  const auto kernel = HWY_DYNAMIC_DISPATCH(sparse_product);
  kernel(scale, left.data(), std::ssize(left), right.data(), right.stride(), result.data());
}

void squared_distances(double scale, const PaddedMatrix& left, const PaddedMatrix& right,
                       PaddedMatrix& result) {
  result.reshape(left.columns(), right.columns());
  const auto kernel = HWY_DYNAMIC_DISPATCH(distances);
  kernel(scale, strided(left).transposed(), right.data(), right.columns(), result.data());
}

void add_products(std::span<const WeightedRow> rows, std::span<double> target) {
  const auto kernel = HWY_DYNAMIC_DISPATCH(weighted_products);
  kernel(rows.data(), std::ssize(rows), target.data(), std::ssize(target));
}

void add_minima(std::span<const WeightedRow> rows, std::span<double> target) {
  const auto kernel = HWY_DYNAMIC_DISPATCH(weighted_minima);
  kernel(rows.data(), std::ssize(rows), target.data(), std::ssize(target));
}

void to_cosines(std::span<double> row, double own, std::span<const double> others) {
  HWY_DYNAMIC_DISPATCH(cosines)(row.data(), own, others.data(), std::ssize(row));
}

int cheapest_column(const PaddedMatrix& cost, Index row) {
  return HWY_DYNAMIC_DISPATCH(least_place)(cost.row(row), cost.columns());
}

void fit_rows(const PaddedMatrix& kernel, std::span<const double> masses,
              std::span<const double> column_factors, std::span<double> row_factors,
              std::span<double> column_sums) {
  thread_local PaddedMatrix padded;
  padded.reset(2, kernel.columns());
  std::ranges::copy(column_factors, padded.row(0));
  const auto sweep = HWY_DYNAMIC_DISPATCH(sweep_rows);
  sweep(kernel.data(), kernel.rows(), kernel.stride(), masses.data(), padded.row(0),
        row_factors.data(), padded.row(1));
  std::copy_n(padded.row(1), kernel.columns(), column_sums.begin());
}

void blend(double keep, PaddedMatrix& target, double take, const PaddedMatrix& other) {
  HWY_DYNAMIC_DISPATCH(blend_values)(keep, target.data(), take, other.data(), target.size());
}

double dot(const PaddedMatrix& left, const PaddedMatrix& right) {
  return HWY_DYNAMIC_DISPATCH(dot_values)(left.data(), right.data(), left.size());
}

double largest_magnitude(const PaddedMatrix& matrix) {
  return HWY_DYNAMIC_DISPATCH(largest_value)(matrix.data(), matrix.size());
}

double misplaced_mass(const PaddedMatrix& coupling, std::span<const double> rows,
                      std::span<const double> columns) {
  thread_local PaddedMatrix sums;
  sums.reset(1, coupling.columns());
  double error = HWY_DYNAMIC_DISPATCH(row_errors)(coupling.data(), coupling.rows(),
                                                  coupling.stride(), rows.data(), sums.data());
  for (Index j = 0; j < std::ssize(columns); ++j) {
    error += std::abs(sums(0, j) - columns[j]);
  }
  return error;
}

void exponentiate(PaddedMatrix& matrix) {
  HWY_DYNAMIC_DISPATCH(exp_values)(matrix.data(), matrix.rows(), matrix.columns());
}

}  // namespace gromlet::simd
#endif
