#include "factorization.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/error.hpp>
#include <numeric>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "factorization.cpp"
#include <hwy/foreach_target.h>
// The order matters.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gromlet::laplacian::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, PaddedMatrix::kLanes>;
using Vector = hn::Vec<Tag>;
constexpr Tag kTag;

/// A pivot that is a smaller share of its diagonal entry has lost nearly all of its digits.
constexpr double kLeastPivotShare = 1e-12;
/// Pivots are multiplied, and logarithms taken only as often as overflow demands.
constexpr Index kPivotsPerLog = 12;
constexpr double kLargestPivot = 1e25;

HWY_INLINE Index lanes() { return static_cast<Index>(hn::Lanes(kTag)); }

/// Two vectors at a time, since each factorisation is one long chain of dependent steps.
struct Pair {
  Vector low;
  Vector high;
};

HWY_INLINE Pair load_pair(const double* from) {
  return {hn::Load(kTag, from), hn::Load(kTag, from + lanes())};
}

HWY_INLINE void store_pair(const Pair& pair, double* to) {
  hn::Store(pair.low, kTag, to);
  hn::Store(pair.high, kTag, to + lanes());
}

HWY_INLINE Pair times(const Pair& left, const Pair& right) {
  return {hn::Mul(left.low, right.low), hn::Mul(left.high, right.high)};
}

HWY_INLINE Pair minus_product(const Pair& from, const Pair& left, const Pair& right) {
  return {hn::NegMulAdd(left.low, right.low, from.low),
          hn::NegMulAdd(left.high, right.high, from.high)};
}

/// One column of one matrix per lane, whose packed entries come from `entry`. It leaves the column
/// of L·D in `work`, which has room for packed_size(size) + 2·size pairs, and returns the pivot.
template <class EntryAt>
HWY_INLINE Pair factorize_column(Index j, Index size, const EntryAt& entry,
                                 double* HWY_RESTRICT work) {
  const Index step = 2 * lanes();
  double* reciprocals = work + packed_size(size) * step;
  double* multipliers = reciprocals + size * step;
  const Vector one = hn::Set(kTag, 1.0);
  const Index start = packed_size(j);
  Pair pivot = entry(start + j);
  for (Index k = 0; k < j; ++k) {
    const Pair scaled = load_pair(work + (start + k) * step);
    const Pair multiplier = times(scaled, load_pair(reciprocals + k * step));
    store_pair(multiplier, multipliers + k * step);
    pivot = minus_product(pivot, scaled, multiplier);
  }
  store_pair(pivot, work + (start + j) * step);
  store_pair({hn::Div(one, pivot.low), hn::Div(one, pivot.high)}, reciprocals + j * step);
  for (Index i = j + 1; i < size; ++i) {
    const Index row = packed_size(i);
    Pair sum = entry(row + j);
    for (Index k = 0; k < j; ++k) {
      sum =
          minus_product(sum, load_pair(work + (row + k) * step), load_pair(multipliers + k * step));
    }
    store_pair(sum, work + (row + j) * step);
  }
  return pivot;
}

HWY_INLINE Pair plus_log(const Pair& sum, const Pair& factor) {
  return {hn::Add(sum.low, hn::Log(kTag, factor.low)),
          hn::Add(sum.high, hn::Log(kTag, factor.high))};
}

/// The default rank gets loops of known length, which the compiler unrolls. The bytes are the same.
constexpr Index kUnrolledSize = 10;
static_assert(kUnrolledSize <= kPivotsPerLog);

/// exp(logs) · product
struct Determinants {
  Pair logs;
  Pair product;
};

template <class EntryAt>
HWY_INLINE Determinants determinants(Index size, const EntryAt& entry, double* HWY_RESTRICT work) {
  const Vector one = hn::Set(kTag, 1.0);
  Pair logs = {hn::Zero(kTag), hn::Zero(kTag)};
  Pair product = {one, one};
  if (size == kUnrolledSize) {
#pragma GCC unroll 10
    for (Index j = 0; j < kUnrolledSize; ++j) {
      product = times(product, factorize_column(j, kUnrolledSize, entry, work));
    }
  } else {
    for (Index j = 0; j < size; ++j) {
      if (j > 0 && j % kPivotsPerLog == 0) {
        logs = plus_log(logs, product);
        product = {one, one};
      }
      product = times(product, factorize_column(j, size, entry, work));
    }
  }
  return {logs, product};
}

/// Of `packed` plus each of the pair of vectors of matrices from number `first`.
HWY_INLINE Determinants determinants_of_sums(const double* packed, const Panels& panels,
                                             Index first, double* work) {
  const Index lane = first % Panels::kWidth;
  const double* others = panels.entries + (first - lane) * packed_size(panels.size) + lane;
  const auto sum = [=](Index at) HWY_ATTR {
    const Vector own = hn::Set(kTag, packed[at]);
    const Pair other = load_pair(others + at * Panels::kWidth);
    return Pair{hn::Add(own, other.low), hn::Add(own, other.high)};
  };
  if (panels.size == kUnrolledSize) {
    // Nobody else sees this memory, so the compiler may keep it in registers.
    HWY_ALIGN double local[(packed_size(kUnrolledSize) + 2 * kUnrolledSize) * Panels::kWidth];
    return determinants(kUnrolledSize, sum, local);
  }
  return determinants(panels.size, sum, work);
}

/// A group is factorised first, so that its logarithms and exponentials need not wait in turn.
void panel_overlaps(const double* packed, double offset, const Panels& panels, double* work,
                    double* values) {
  constexpr Index kGroup = 8 * Panels::kWidth;
  HWY_ALIGN double logs[kGroup];
  HWY_ALIGN double products[kGroup];
  for (Index first = 0; first < panels.count; first += kGroup) {
    const Index count = std::min(kGroup, panels.count - first);
    for (Index at = 0; at < count; at += 2 * lanes()) {
      const Determinants found = determinants_of_sums(packed, panels, first + at, work);
      store_pair(found.logs, logs + at);
      store_pair(found.product, products + at);
    }
    for (Index at = 0; at < count; at += lanes()) {
      const Vector log =
          hn::Add(hn::Load(kTag, logs + at), hn::Log(kTag, hn::Load(kTag, products + at)));
      const Vector offsets =
          hn::Add(hn::Load(kTag, panels.offsets + first + at), hn::Set(kTag, offset));
      hn::Store(hn::NegMulAdd(hn::Set(kTag, 0.5), log, offsets), kTag, logs + at);
    }
    for (Index at = 0; at < count; at += lanes()) {
      hn::Store(hn::Exp(kTag, hn::Min(hn::Load(kTag, logs + at), hn::Zero(kTag))), kTag, logs + at);
    }
    std::copy_n(logs, count, values + first);
  }
}

/// NaN if a pivot cannot be trusted. Sums of matrices that pass need no check of their own.
double checked_log_determinant(const double* packed, Index size, double* work) {
  const auto twice = [=](Index at) HWY_ATTR {
    const Vector entry = hn::Set(kTag, 2 * packed[at]);
    return Pair{entry, entry};
  };
  const Determinants found = determinants(size, twice, work);
  const double result = hn::GetLane(plus_log(found.logs, found.product).low);
  for (Index j = 0; j < size; ++j) {
    const Index diagonal = packed_size(j) + j;
    const double pivot = work[diagonal * 2 * lanes()];
    if (!(pivot > std::max(0.5, kLeastPivotShare * 2 * packed[diagonal]) &&
          pivot < kLargestPivot)) {
      return NAN;
    }
  }
  return result;
}

/// NaN if a pivot cannot be trusted.
double eliminate_rows(double* matrix, Index size, Index pivots, double* diagonal) {
  const Index stride = PaddedMatrix::padded(size);
  for (Index k = 0; k < pivots; ++k) {
    diagonal[k] = matrix[k * stride + k];
  }
  double logs = 0;
  double product = 1;
  for (Index k = 0; k < pivots; ++k) {
    const double* above = matrix + k * stride;
    if (!(above[k] > kLeastPivotShare * diagonal[k] && above[k] < kLargestPivot)) {
      return NAN;
    }
    product *= above[k];
    if (product > 1e100 || product < 1e-100) {
      logs += std::log(product);
      product = 1;
    }
    const double reciprocal = 1 / above[k];
    for (Index i = k + 1; i < size; ++i) {
      const Vector factor = hn::Set(kTag, above[i] * reciprocal);
      double* row = matrix + i * stride;
      // Whole vectors spill into the lower triangle, which nothing reads.
      for (Index j = i - i % lanes(); j < size; j += lanes()) {
        hn::Store(hn::NegMulAdd(factor, hn::Load(kTag, above + j), hn::Load(kTag, row + j)), kTag,
                  row + j);
      }
    }
  }
  return logs + std::log(product);
}

void add_to_row(const Entry* terms, Index count, Index row, double* matrix, Index stride) {
  const Index width = 2 * lanes();
  double* target = matrix + row * stride;
  Index j = stride;
  // From the end, so that only the strip on the diagonal can be narrow.
  for (; j - lanes() > row + 1; j -= width) {
    const double* strip = matrix + j - width;
    Pair even = {hn::Load(kTag, target + j - width), hn::Load(kTag, target + j - lanes())};
    Pair odd = {hn::Zero(kTag), hn::Zero(kTag)};
    const auto add = [&](const Entry& term, Pair& sum) HWY_ATTR {
      const Vector factor = hn::Set(kTag, term.value);
      const double* source = strip + term.column * stride;
      sum = {hn::MulAdd(factor, hn::Load(kTag, source), sum.low),
             hn::MulAdd(factor, hn::Load(kTag, source + lanes()), sum.high)};
    };
    for (Index n = 0; n + 1 < count; n += 2) {
      add(terms[n], even);
      add(terms[n + 1], odd);
    }
    if (count % 2 == 1) {
      add(terms[count - 1], even);
    }
    store_pair({hn::Add(even.low, odd.low), hn::Add(even.high, odd.high)}, target + j - width);
  }
  if (j > row + 1) {
    Vector sum = hn::Load(kTag, target + j - lanes());
    for (const Entry* term = terms; term != terms + count; ++term) {
      sum = hn::MulAdd(hn::Set(kTag, term->value),
                       hn::Load(kTag, matrix + term->column * stride + j - lanes()), sum);
    }
    hn::Store(sum, kTag, target + j - lanes());
  }
}

void substitute_rows(const Entry* steps, Index count, double* rows, Index columns) {
  const Index stride = PaddedMatrix::padded(columns);
  for (const Entry* step = steps; step != steps + count; ++step) {
    const Vector factor = hn::Set(kTag, step->value);
    const double* from = rows + step->column * stride;
    double* to = rows + step->row * stride;
    for (Index j = 0; j < columns; j += lanes()) {
      hn::Store(hn::MulAdd(factor, hn::Load(kTag, from + j), hn::Load(kTag, to + j)), kTag, to + j);
    }
  }
}

/// Two rows of the square at a time. The padding has a zero column for an odd last one.
void add_square(const double* rows, Index count, Index columns, const double* scales,
                double* packed) {
  const Index stride = PaddedMatrix::padded(columns);
  HWY_ALIGN double sums[2 * PaddedMatrix::kLanes];
  for (Index i = 0; i < columns; i += 2) {
    for (Index j = 0; j <= std::min(i + 1, columns - 1); j += lanes()) {
      Pair sum = {hn::Zero(kTag), hn::Zero(kTag)};
      for (Index k = 0; k < count; ++k) {
        const double* row = rows + k * stride;
        const Vector scaled = hn::Mul(hn::Set(kTag, scales[k]), hn::Load(kTag, row + j));
        sum = {hn::MulAdd(hn::Set(kTag, row[i]), scaled, sum.low),
               hn::MulAdd(hn::Set(kTag, row[i + 1]), scaled, sum.high)};
      }
      store_pair(sum, sums);
      for (Index row = i; row < std::min(i + 2, columns); ++row) {
        for (Index lane = 0; lane < std::min(lanes(), row + 1 - j); ++lane) {
          packed[packed_size(row) + j + lane] += sums[(row - i) * lanes() + lane];
        }
      }
    }
  }
}

}  // namespace gromlet::laplacian::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gromlet::laplacian {

HWY_EXPORT(panel_overlaps);
HWY_EXPORT(checked_log_determinant);
HWY_EXPORT(eliminate_rows);
HWY_EXPORT(add_to_row);
HWY_EXPORT(substitute_rows);
HWY_EXPORT(add_square);

namespace {

double* work_memory(Index pairs) {
  thread_local PaddedMatrix memory;
  memory.reshape(pairs + 1, Panels::kWidth);
  return memory.data();
}

double trusted(double log_determinant) {
  if (!std::isfinite(log_determinant)) {
    throw InputError(
        "a covariance is too ill-conditioned to factorise; scale the features (with 'standardize') "
        "or the edge weights, or raise 'eta' and 'gamma'");
  }
  return log_determinant;
}

}  // namespace

void overlaps_with_panels(const double* packed, double offset, const Panels& panels,
                          double* values) {
  double* work = work_memory(packed_size(panels.size) + 2 * panels.size);
  HWY_DYNAMIC_DISPATCH(panel_overlaps)(packed, offset, panels, work, values);
}

double log_determinant_of_twice(const double* packed, Index size) {
  double* work = work_memory(packed_size(size) + 2 * size);
  return trusted(HWY_DYNAMIC_DISPATCH(checked_log_determinant)(packed, size, work));
}

double eliminate(PaddedMatrix& matrix, Index pivots) {
  double* work = work_memory(pivots / Panels::kWidth);
  return trusted(HWY_DYNAMIC_DISPATCH(eliminate_rows)(matrix.data(), matrix.rows(), pivots, work));
}

double add_rows_beyond_diagonal(std::span<const Entry> terms, Index row, PaddedMatrix& matrix) {
  HWY_DYNAMIC_DISPATCH(add_to_row)
  (terms.data(), std::ssize(terms), row, matrix.data(), matrix.stride());
  return std::reduce(matrix.row(row) + row + 1, matrix.row(row) + matrix.columns());
}

void substitute_and_square(std::span<const Entry> steps, const double* scales, PaddedMatrix& rows,
                           double* packed) {
  HWY_DYNAMIC_DISPATCH(substitute_rows)
  (steps.data(), std::ssize(steps), rows.data(), rows.columns());
  HWY_DYNAMIC_DISPATCH(add_square)(rows.data(), rows.rows(), rows.columns(), scales, packed);
}

}  // namespace gromlet::laplacian
#endif
