#include <algorithm>
#include <cmath>
#include <gromlet/numerics/annealing.hpp>
#include <gromlet/random.hpp>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "transport/annealing.cpp"
#include <hwy/foreach_target.h>
// The order matters.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gromlet::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, FloatMatrix::kLanes>;
using Vector = hn::Vec<Tag>;
constexpr Tag kTag;
constexpr hn::RebindToSigned<Tag> kBits;
constexpr Index kWidth = hn::MaxLanes(kTag);

/// A float's bits are nearly its logarithm (Schraudolph, 1999): this many for each doubling, from
/// those of 1. Powers made that way are within 6%, which annealing does not notice.
constexpr float kBitsPerOctave = 1 << 23;
constexpr float kBitsOfOne = 127 * kBitsPerOctave;
/// Products of three numbers above it are not subnormal, which would be slow.
constexpr float kLowestPower = -40;
constexpr float kLeastFactor = 0x1p-40F;

/// Reduces a vector for each of `kWidth` rows, into a lane each.
template <Index Count = kWidth, class Row, class Combine>
HWY_INLINE Vector fold_rows(Index first, Index last, const Row& row, const Combine& combine) {
  if constexpr (Count == 1) {
    return row(first);
  } else {
    const Vector low = fold_rows<Count / 2>(first, last, row, combine);
    const Vector high = Count > 2 && first + Count / 2 >= last
                            ? low
                            : fold_rows<Count / 2>(first + Count / 2, last, row, combine);
#if HWY_TARGET != HWY_SCALAR
    return combine(hn::ConcatEven(kTag, high, low), hn::ConcatOdd(kTag, high, low));
#endif
  }
}

/// The loops over some rows. A `Stride` that is a constant unrolls them.
template <class Stride>
struct Loops {
  Loops(Stride fixed, FloatMatrix& cost, FloatMatrix& vectors)
      : kernel(cost.row(0)),
        stride(fixed),
        row_mass(vectors.row(Annealing::kRowMass)),
        row_factors(vectors.row(Annealing::kRowFactors)),
        column_mass(vectors.row(Annealing::kColumnMass)),
        column_factors(vectors.row(Annealing::kColumnFactors)),
        potentials(vectors.row(Annealing::kPotentials)) {}

  HWY_INLINE Vector at(Index i, Index j) const { return hn::Load(kTag, kernel + i * stride + j); }

  /// Turns costs into powers, with a largest entry of 1 in each row.
  HWY_INLINE void exponentiate(Index top, Index last, float beta) const {
    const auto gain = [&](Index i, Index j)
                          HWY_ATTR { return hn::Sub(hn::Load(kTag, potentials + j), at(i, j)); };
    const auto best_of = [&](Index i) HWY_ATTR {
      Vector best = gain(i, 0);
      for (Index j = kWidth; j < stride; j += kWidth) {
        best = hn::Max(best, gain(i, j));
      }
      return best;
    };
    const auto larger = [](Vector a, Vector b) HWY_ATTR { return hn::Max(a, b); };
    hn::Store(fold_rows(top, last, best_of, larger), kTag, row_factors + top);
    for (Index i = top; i < last; ++i) {
      const Vector best = hn::Set(kTag, row_factors[i]);
      for (Index j = 0; j < stride; j += kWidth) {
        const Vector bits =
            hn::MulAdd(hn::Max(hn::Sub(gain(i, j), best), hn::Set(kTag, kLowestPower / beta)),
                       hn::Set(kTag, beta * kBitsPerOctave), hn::Set(kTag, kBitsOfOne));
        hn::Store(hn::BitCast(kTag, hn::ConvertTo(kBits, bits)), kTag, kernel + i * stride + j);
      }
    }
  }

  HWY_INLINE void fit_rows(Index top, Index last) const {
    const auto sum_of = [&](Index i) HWY_ATTR {
      Vector sum = hn::Mul(at(i, 0), hn::Load(kTag, column_factors));
      for (Index j = kWidth; j < stride; j += kWidth) {
        sum = hn::MulAdd(at(i, j), hn::Load(kTag, column_factors + j), sum);
      }
      return sum;
    };
    const auto plus = [](Vector a, Vector b) HWY_ATTR { return hn::Add(a, b); };
    const Vector sums = hn::Max(fold_rows(top, last, sum_of, plus), hn::Set(kTag, kLeastFactor));
    hn::Store(hn::Div(hn::Load(kTag, row_mass + top), sums), kTag, row_factors + top);
  }

  HWY_INLINE void add_to_columns(Index top, Index last, float* sums) const {
    for (Index j = 0; j < stride; j += kWidth) {
      Vector even = hn::Load(kTag, sums + j);
      Vector odd = hn::Zero(kTag);
      for (Index i = top; i < last; i += 2) {
        even = hn::MulAdd(hn::Set(kTag, row_factors[i]), at(i, j), even);
        odd = i + 1 < last ? hn::MulAdd(hn::Set(kTag, row_factors[i + 1]), at(i + 1, j), odd) : odd;
      }
      hn::Store(hn::Add(even, odd), kTag, sums + j);
    }
  }

  /// Also empties the bands' sums for the next sweep.
  HWY_INLINE void fit_columns(float* sums, Index bands) const {
    for (Index j = 0; j < stride; j += kWidth) {
      Vector sum = hn::Set(kTag, kLeastFactor);
      for (Index band = 0; band < bands; ++band) {
        sum = hn::Add(sum, hn::Load(kTag, sums + band * stride + j));
        hn::Store(hn::Zero(kTag), kTag, sums + band * stride + j);
      }
      hn::Store(hn::Div(hn::Load(kTag, column_mass + j), sum), kTag, column_factors + j);
    }
  }

  HWY_INLINE void blend_into(float* plan, Index first, Index last, float share) const {
    for (Index i = first; i < last; ++i) {
      const Vector factor = hn::Set(kTag, share * row_factors[i]);
      for (Index j = 0; j < stride; j += kWidth) {
        float* cell = plan + i * stride + j;
        const Vector kept =
            hn::MulAdd(hn::Load(kTag, cell), hn::Set(kTag, 1 - share), hn::Set(kTag, kLeastFactor));
        const Vector power = hn::Mul(at(i, j), hn::Load(kTag, column_factors + j));
        hn::Store(hn::MulAdd(factor, power, kept), kTag, cell);
      }
    }
  }

  /// Moves the columns' factors into their potentials, for the next step to start from.
  HWY_INLINE void absorb_factors(float beta) const {
    for (Index j = 0; j < stride; j += kWidth) {
      const Vector factor = hn::Load(kTag, column_factors + j);
      const Vector bits = hn::ConvertTo(kTag, hn::BitCast(kBits, factor));
      hn::Store(
          hn::MulAdd(hn::Sub(bits, hn::Set(kTag, kBitsOfOne)),
                     hn::Set(kTag, 1 / (beta * kBitsPerOctave)), hn::Load(kTag, potentials + j)),
          kTag, potentials + j);
      hn::Store(hn::Set(kTag, 1.0F), kTag, column_factors + j);
    }
  }

  float* kernel;
  Stride stride;
  float* row_mass;
  float* row_factors;
  float* column_mass;
  float* column_factors;
  float* potentials;
};

/// Without rows of `sums`, the columns are free.
template <class Stride>
void step_with(Stride stride, const Annealing::Step& step, FloatMatrix& cost, FloatMatrix& vectors,
               FloatMatrix& sums, FloatMatrix& plan, Context& context) {
  const Loops loops(stride, cost, vectors);
  for (int sweep = 0; sweep < (sums.empty() ? 1 : step.sweeps); ++sweep) {
    for_bands(cost, cost.rows(), context, [&](Index first, Index last) HWY_ATTR {
      for (Index top = first; top < last; top += kWidth) {
        const Index end = std::min(last, top + kWidth);
        if (sweep == 0) {
          loops.exponentiate(top, end, step.beta);
        }
        loops.fit_rows(top, end);
        if (!sums.empty()) {
          loops.add_to_columns(top, end, sums.row(first / kBand));
        }
      }
    });
    if (!sums.empty()) {
      loops.fit_columns(sums.row(0), sums.rows());
    }
  }
  for_bands(cost, cost.rows(), context, [&](Index first, Index last) HWY_ATTR {
    loops.blend_into(plan.row(0), first, last, step.share);
  });
  loops.absorb_factors(step.beta);
}

/// Hashes each cell's number, so that the noise is the same at every vector width.
void shake(float amount, std::uint32_t seed, FloatMatrix& matrix) {
  constexpr hn::RebindToUnsigned<Tag> kWords;
  float* cells = matrix.row(0);
  auto numbers = hn::Iota(kWords, seed);
  for (Index at = 0, end = matrix.rows() * matrix.stride(); at < end; at += kWidth) {
    auto hash = hn::Mul(numbers, hn::Set(kWords, 0x9E3779B1U));
    hash = hn::Mul(hn::Xor(hash, hn::ShiftRight<15>(hash)), hn::Set(kWords, 0x85EBCA6BU));
    hash = hn::Mul(hn::Xor(hash, hn::ShiftRight<13>(hash)), hn::Set(kWords, 0xC2B2AE35U));
    hn::Store(hn::MulAdd(hn::ConvertTo(kTag, hn::BitCast(kBits, hash)),
                         hn::Set(kTag, amount * 0x1p-32F), hn::Load(kTag, cells + at)),
              kTag, cells + at);
    numbers = hn::Add(numbers, hn::Set(kWords, kWidth));
  }
}

void take_step(const Annealing::Step& step, FloatMatrix& cost, FloatMatrix& vectors,
               FloatMatrix& sums, FloatMatrix& plan, Context& context) {
  if (cost.stride() == 16) {
    step_with(std::integral_constant<Index, 16>(), step, cost, vectors, sums, plan, context);
  } else if (cost.stride() == 32) {
    step_with(std::integral_constant<Index, 32>(), step, cost, vectors, sums, plan, context);
  } else {
    step_with(cost.stride(), step, cost, vectors, sums, plan, context);
  }
}

}  // namespace gromlet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gromlet {

HWY_EXPORT(shake);
HWY_EXPORT(take_step);

SumOfProducts::~SumOfProducts() = default;

double spread_of(std::span<const ProductTerm> terms) {
  double sum = 0;
  for (const auto& [left, right, weight] : terms) {
    sum += std::abs(weight) * left->spread * right->spread;
  }
  return sum;
}

void add_noise(float amount, std::uint64_t seed, FloatMatrix& matrix) {
  HWY_DYNAMIC_DISPATCH(shake)(amount, static_cast<std::uint32_t>(mix(seed, 0) >> 33), matrix);
}

void Annealing::reset(const Marginals& marginals, bool free_columns) {
  const Index rows = std::ssize(marginals.rows);
  const Index columns = std::ssize(marginals.columns);
  total_ = static_cast<double>(std::max(rows, columns));
  plan_.reset(rows, columns);
  cost_.reset(rows, columns);
  scratch_.reset(rows, columns);
  column_sums_.reset(free_columns ? 0 : (rows + kBand - 1) / kBand, columns);
  vectors_.reset(kVectors, std::max(rows, columns));
  std::fill_n(vectors_.row(kColumnFactors), cost_.stride(), 1.0F);
  std::fill(vectors_.row(kPotentials) + columns, vectors_.row(kPotentials) + cost_.stride(),
            -1e20F);
  for (Index j = 0; j < columns; ++j) {
    vectors_(kColumnMass, j) = static_cast<float>(total_ * marginals.columns[j]);
  }
  for (Index i = 0; i < rows; ++i) {
    vectors_(kRowMass, i) = static_cast<float>(total_ * marginals.rows[i]);
    const auto mass = static_cast<float>(marginals.rows[i]);
    std::transform(vectors_.row(kColumnMass), vectors_.row(kColumnMass) + columns, plan_.row(i),
                   [&](float other) { return mass * other; });
  }
}

void Annealing::set_cost(const FloatMatrix& linear, double scale,
                         std::span<const ProductTerm> terms, Context& context) {
  const FloatMatrix* base = linear.empty() ? nullptr : &linear;
  for (const ProductTerm& term : terms) {
    add_term(term, scale / total_, plan_, base, scratch_, cost_, context);
    base = &cost_;
  }
}

void Annealing::step(const Step& step, Context& context) {
  HWY_DYNAMIC_DISPATCH(take_step)(step, cost_, vectors_, column_sums_, plan_, context);
}

}  // namespace gromlet
#endif
