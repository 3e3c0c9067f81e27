#pragma once

// Matrices and products in float32, for searches whose result is checked in float64 afterwards.

#include <algorithm>
#include <array>
#include <gromlet/context.hpp>
#include <gromlet/matrix.hpp>

namespace gromlet {

/// Both sides are padded to whole cache lines, so that any square of vectors can be transposed.
class FloatMatrix {
 public:
  static constexpr Index kLanes = 16;
  static constexpr Index padded(Index count) { return (count + kLanes - 1) / kLanes * kLanes; }

  /// All zeros, in the memory that it already has if that is enough.
  void reset(Index rows, Index columns);
  /// The same, but with whatever that memory holds.
  void reshape(Index rows, Index columns);
  /// Becomes scale · `matrix`.
  void assign(double scale, const PaddedMatrix& matrix);
  /// Makes `matrix` scale times this one.
  void write(double scale, PaddedMatrix& matrix) const;

  Index rows() const { return rows_; }
  Index columns() const { return columns_; }
  Index stride() const { return padded(columns_); }
  bool empty() const { return rows_ == 0; }

  float& operator()(Index i, Index j) { return row(i)[j]; }
  float operator()(Index i, Index j) const { return row(i)[j]; }
  float* row(Index i) { return reinterpret_cast<float*>(lines_.data()) + i * stride(); }
  const float* row(Index i) const {
    return reinterpret_cast<const float*>(lines_.data()) + i * stride();
  }

 private:
  struct alignas(kLanes * sizeof(float)) Line {
    std::array<float, kLanes> values;
  };

  Index rows_ = 0;
  Index columns_ = 0;
  std::vector<Line> lines_;
};

/// A square matrix C, laid out to multiply couplings from either side.
struct Factor {
  struct Link {
    int column;
    float value;
  };

  Factor() = default;
  Factor(std::span<const Entry> entries, std::span<const double> mass);

  bool is_sparse() const { return !offsets.empty(); }

  /// The values below are divided by it, to stay in the range of float32.
  double unit = 1;
  /// The root mean square of C under the masses, without the means of its rows and columns.
  double spread = 0;
  std::vector<int> offsets;  ///< Into `links`, for each row and the end. Empty if C is dense.
  std::vector<Link> links;
  FloatMatrix transposed;  ///< Cᵀ; empty if C is large and sparse.
};

/// weight · left · S · rightᵀ
struct ProductTerm {
  const Factor* left;
  const Factor* right;
  double weight;
};

/// result = base + scale · term(S), where `base` may be null or `result`. `result` and `scratch`
/// have the shape of S.
void add_term(const ProductTerm& term, double scale, const FloatMatrix& coupling,
              const FloatMatrix* base, FloatMatrix& scratch, FloatMatrix& result, Context& context);

/// How many rows or columns one thread takes at a time, of a matrix large enough to share out.
inline constexpr Index kBand = 64;

/// Calls work(first, last) on bands of 0 ... count. The bands do not depend on the threads.
template <class Work>
void for_bands(const FloatMatrix& matrix, Index count, Context& context, const Work& work) {
  constexpr Index kFewestSharedCells = 16'384;
  if (matrix.rows() * matrix.columns() < kFewestSharedCells) {
    work(0, count);
    return;
  }
  context.parallel_for((count + kBand - 1) / kBand, [&](Index band) {
    work(band * kBand, std::min(count, (band + 1) * kBand));
  });
}

}  // namespace gromlet
