#include "products.hpp"

#include <algorithm>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "linalg/products.cpp"
#include <hwy/foreach_target.h>
// The order matters.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gromlet::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
template <class T>
using LineTag = hn::CappedTag<T, 64 / sizeof(T)>;
template <class T>
constexpr Index kWidth = hn::MaxLanes(LineTag<T>());
using Floats = hn::Vec<LineTag<float>>;
constexpr LineTag<float> kFloats;

/// A tile's sums fill three quarters of the registers.
constexpr Index kTileRows = 6;
constexpr Index kMostVectors = HWY_TARGET <= HWY_AVX3 ? 4 : 2;

/// The product on one strip of `Vectors` vectors. `right_step` is from one row of right to the
/// next.
template <Index Vectors, Index Rows, class T>
void multiply_strip(const DenseProduct<T>& product, Index right_step) {
  constexpr LineTag<T> kTag;
  const auto [scale, left, rows, depth, row_step, depth_step, right, stride, base, result] =
      product;
  for (Index top = 0; top < rows; top += Rows) {
    std::array<std::array<hn::Vec<LineTag<T>>, Vectors>, Rows> sums;
    std::array<Index, Rows> starts;
#pragma GCC unroll 6
    for (Index i = 0; i < Rows; ++i) {
      starts[i] = std::min(top + i, rows - 1) * row_step;
#pragma GCC unroll 4
      for (Index j = 0; j < Vectors; ++j) {
        sums[i][j] = hn::Zero(kTag);
      }
    }
    for (Index k = 0; k < depth; ++k) {
#pragma GCC unroll 6
      for (Index i = 0; i < Rows; ++i) {
        const auto factor = hn::Set(kTag, left[k * depth_step + starts[i]]);
#pragma GCC unroll 4
        for (Index j = 0; j < Vectors; ++j) {
          sums[i][j] = hn::MulAdd(factor, hn::Load(kTag, right + k * right_step + j * kWidth<T>),
                                  sums[i][j]);
        }
      }
    }
#pragma GCC unroll 6
    for (Index i = 0; i < Rows; ++i) {
#pragma GCC unroll 4
      for (Index j = 0; j < Vectors; ++j) {
        if (const Index at = (top + i) * stride + j * kWidth<T>; top + i < rows) {
          const auto start = base == nullptr ? hn::Zero(kTag) : hn::Load(kTag, base + at);
          hn::Store(hn::MulAdd(hn::Set(kTag, scale), sums[i][j], start), kTag, result + at);
        }
      }
    }
  }
}

/// Calls visit(vectors, column) for each strip of `width` columns, with `vectors` a constant.
template <class T, Index Vectors = kMostVectors, class Visit>
HWY_INLINE void for_strips(Index first, Index width, const Visit& visit) {
  for (; first + Vectors * kWidth<T> <= width; first += Vectors * kWidth<T>) {
    visit(std::integral_constant<Index, Vectors>(), first);
  }
  if constexpr (Vectors > 1) {
    for_strips<T, Vectors - 1>(first, width, visit);
  }
}

/// With `packed`, each strip of right is first copied there, to be read in a line.
template <class T>
void multiply_block(const DenseProduct<T>& block, T* packed) {
  for_strips<T>(0, block.stride, [&](auto vectors, Index column) HWY_ATTR {
    constexpr Index kColumns = vectors() * kWidth<T>;
    DenseProduct<T> strip = block;
    strip.right += column;
    strip.result += column;
    strip.base += block.base == nullptr ? 0 : column;
    for (Index k = 0; packed != nullptr && k < block.depth; ++k) {
      hwy::CopyBytes<kColumns * sizeof(T)>(strip.right + k * block.stride, packed + k * kColumns);
    }
    strip.right = packed != nullptr ? packed : strip.right;
    if (block.rows == 1) {
      multiply_strip<vectors(), 1>(strip, packed != nullptr ? kColumns : block.stride);
    } else {
      multiply_strip<vectors(), kTileRows>(strip, packed != nullptr ? kColumns : block.stride);
    }
  });
}

template <class T>
void multiply(const DenseProduct<T>& product) {
  // A strip of right then fits the first cache, and a block of left the second.
  constexpr Index kBlockDepth = 128;
  constexpr Index kBlockRows = 40 * kTileRows;
  if (product.depth <= kBlockDepth || product.rows <= kTileRows) {
    multiply_block<T>(product, nullptr);
    return;
  }
  alignas(64) std::array<T, kBlockDepth * kMostVectors * kWidth<T>> packed;
  for (Index top = 0; top < product.rows; top += kBlockRows) {
    for (Index k = 0; k < product.depth; k += kBlockDepth) {
      DenseProduct<T> block = product;
      block.rows = std::min(kBlockRows, product.rows - top);
      block.depth = std::min(kBlockDepth, product.depth - k);
      block.left += top * product.row_step + k * product.depth_step;
      block.right += k * product.stride;
      block.result += top * product.stride;
      block.base += product.base == nullptr ? 0 : top * product.stride;
      block.base = k > 0 ? block.result : block.base;
      multiply_block(block, packed.data());
    }
  }
}

void multiply_floats(const DenseProduct<float>& product) { multiply(product); }
void multiply_doubles(const DenseProduct<double>& product) { multiply(product); }

void gather_rows(const Factor& factor, const float* source, Index width, Index stride,
                 float* result) {
  const Index rows = std::ssize(factor.offsets) - 1;
  const int* offsets = factor.offsets.data();
  const Factor::Link* links = factor.links.data();
  for_strips<float, 4>(0, width, [&](auto vectors, Index column) HWY_ATTR {
    constexpr Index kVectors = vectors();
    for (Index i = 0; i < rows; ++i) {
      std::array<Floats, kVectors> sums;
#pragma GCC unroll 4
      for (Index j = 0; j < kVectors; ++j) {
        sums[j] = hn::Zero(kFloats);
      }
      for (const Factor::Link* link = links + offsets[i]; link != links + offsets[i + 1]; ++link) {
        const float* row = source + link->column * stride + column;
#pragma GCC unroll 4
        for (Index j = 0; j < kVectors; ++j) {
          sums[j] = hn::MulAdd(hn::Set(kFloats, link->value),
                               hn::Load(kFloats, row + j * kWidth<float>), sums[j]);
        }
      }
#pragma GCC unroll 4
      for (Index j = 0; j < kVectors; ++j) {
        hn::Store(sums[j], kFloats, result + i * stride + column + j * kWidth<float>);
      }
    }
  });
}

using Square = std::array<Floats, kWidth<float>>;

/// Each round moves one bit of a lane's number into its vector's, and one the other way.
HWY_INLINE Square transposed(const float* corner, [[maybe_unused]] Index stride) {
  Square square;
#pragma GCC unroll 16
  for (Index i = 0; i < kWidth<float>; ++i) {
    square[i] = hn::Load(kFloats, corner + i * stride);
  }
#if HWY_TARGET == HWY_AVX2
  // Here, shuffles within halves are much faster than those across them.
#pragma GCC unroll 2
  for (int round = 0; round < 2; ++round) {
    const Square old = square;
#pragma GCC unroll 4
    for (const Index i : {0, 1, 4, 5}) {
      square[i + i % 4] = hn::InterleaveLower(kFloats, old[i], old[i + 2]);
      square[i + i % 4 + 1] = hn::InterleaveUpper(kFloats, old[i], old[i + 2]);
    }
  }
  const Square old = square;
#pragma GCC unroll 4
  for (Index i = 0; i < 4; ++i) {
    square[i] = hn::ConcatLowerLower(kFloats, old[i + 4], old[i]);
    square[i + 4] = hn::ConcatUpperUpper(kFloats, old[i + 4], old[i]);
  }
#elif HWY_TARGET != HWY_SCALAR
#pragma GCC unroll 4
  for (Index moved = 1; moved < kWidth<float>; moved *= 2) {
    const Square old = square;
#pragma GCC unroll 8
    for (Index i = 0; i < kWidth<float> / 2; ++i) {
      square[i] = hn::ConcatEven(kFloats, old[2 * i + 1], old[2 * i]);
      square[i + kWidth<float> / 2] = hn::ConcatOdd(kFloats, old[2 * i + 1], old[2 * i]);
    }
  }
#endif
  return square;
}

/// Transposes a band of rows, so that the links pick whole vectors, and transposes the result back.
void gather_columns(float scale, const float* source, Index rows, const Factor& factor,
                    const float* base, float* result, FloatMatrix& band, FloatMatrix& gathered) {
  constexpr Index kSide = kWidth<float>;
  const Index stride = FloatMatrix::padded(band.rows());
  float* const turned = band.row(0);
  for (Index top = 0; top < rows; top += kBand) {
    const Index height = FloatMatrix::padded(std::min(kBand, rows - top));
    for (Index i = 0; i < height; i += kSide) {
      for (Index j = 0; j < stride; j += kSide) {
        const Square square = transposed(source + (top + i) * stride + j, stride);
#pragma GCC unroll 16
        for (Index k = 0; k < kSide; ++k) {
          hn::Store(square[k], kFloats, turned + (j + k) * kBand + i);
        }
      }
    }
    gather_rows(factor, turned, height, kBand, gathered.row(0));
    std::fill(gathered.row(band.rows()), gathered.row(stride), 0.0F);
    for (Index i = 0; i < height; i += kSide) {
      for (Index j = 0; j < stride; j += kSide) {
        const Square square = transposed(gathered.row(j) + i, kBand);
#pragma GCC unroll 16
        for (Index k = 0; k < kSide; ++k) {
          const Index at = (top + i + k) * stride + j;
          const Floats start = base == nullptr ? hn::Zero(kFloats) : hn::Load(kFloats, base + at);
          hn::Store(hn::MulAdd(hn::Set(kFloats, scale), square[k], start), kFloats, result + at);
        }
      }
    }
  }
}

constexpr LineTag<double> kDoubles;
constexpr hn::Rebind<float, LineTag<double>> kHalves;

void narrow_rows(double scale, const PaddedMatrix& source, FloatMatrix& result) {
  const Index stride = source.stride();
  for (Index i = 0; i < source.rows(); ++i) {
    const double* from = source.row(i);
    float* to = result.row(i);
    for (Index j = 0; j < stride; j += kWidth<double>) {
      const auto scaled = hn::Mul(hn::Set(kDoubles, scale), hn::Load(kDoubles, from + j));
      hn::Store(hn::DemoteTo(kHalves, scaled), kHalves, to + j);
    }
  }
}

void widen_rows(double scale, const FloatMatrix& source, PaddedMatrix& result) {
  const Index stride = result.stride();
  for (Index i = 0; i < source.rows(); ++i) {
    const float* from = source.row(i);
    double* to = result.row(i);
    for (Index j = 0; j < stride; j += kWidth<double>) {
      const auto value = hn::PromoteTo(kDoubles, hn::Load(kHalves, from + j));
      hn::Store(hn::Mul(hn::Set(kDoubles, scale), value), kDoubles, to + j);
    }
    std::fill(to + source.columns(), to + stride, 0.0);
  }
}

}  // namespace gromlet::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gromlet::simd {

HWY_EXPORT(multiply_floats);
HWY_EXPORT(multiply_doubles);
HWY_EXPORT(gather_rows);
HWY_EXPORT(gather_columns);
HWY_EXPORT(narrow_rows);
HWY_EXPORT(widen_rows);

void dense_product(const DenseProduct<float>& product) {
  HWY_DYNAMIC_DISPATCH(multiply_floats)(product);
}

void double_product(const DenseProduct<double>& product) {
  HWY_DYNAMIC_DISPATCH(multiply_doubles)(product);
}

void links_times(const Factor& factor, const float* source, Index width, Index stride,
                 float* result) {
  HWY_DYNAMIC_DISPATCH(gather_rows)(factor, source, width, stride, result);
}

void times_links(float scale, const float* source, Index rows, const Factor& factor,
                 const float* base, float* result) {
  thread_local FloatMatrix band;
  thread_local FloatMatrix gathered;
  if (const Index nodes = std::ssize(factor.offsets) - 1; band.rows() != nodes) {
    band.reshape(nodes, kBand);
    gathered.reshape(nodes, kBand);
  }
  HWY_DYNAMIC_DISPATCH(gather_columns)(scale, source, rows, factor, base, result, band, gathered);
}

void narrow(double scale, const PaddedMatrix& source, FloatMatrix& result) {
  HWY_DYNAMIC_DISPATCH(narrow_rows)(scale, source, result);
}

void widen(double scale, const FloatMatrix& source, PaddedMatrix& result) {
  HWY_DYNAMIC_DISPATCH(widen_rows)(scale, source, result);
}

}  // namespace gromlet::simd
#endif
