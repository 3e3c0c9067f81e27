#pragma once

// The vector loops behind the products of both precisions.

#include <gromlet/numerics/float_matrix.hpp>

namespace gromlet::simd {

/// result = base + scale · left · right. The last three have rows of `stride`, in whole cache
/// lines.
template <class T>
struct DenseProduct {
  T scale;
  const T* left;
  Index rows;
  Index depth;
  Index row_step;
  Index depth_step;
  const T* right;
  Index stride;
  const T* base;  ///< May be null, or `result`.
  T* result;
};

void dense_product(const DenseProduct<float>& product);
void double_product(const DenseProduct<double>& product);

/// result = C · source, on `width` columns of both.
void links_times(const Factor& factor, const float* source, Index width, Index stride,
                 float* result);
/// result = base + scale · source · Cᵀ, on `rows` rows and on to the next whole vector.
void times_links(float scale, const float* source, Index rows, const Factor& factor,
                 const float* base, float* result);

void narrow(double scale, const PaddedMatrix& source, FloatMatrix& result);
void widen(double scale, const FloatMatrix& source, PaddedMatrix& result);

}  // namespace gromlet::simd
