#pragma once

// Cholesky factorisations without square roots (LDLᵀ), on the widest vector unit.

#include <gromlet/matrix.hpp>

namespace gromlet::laplacian {

/// A packed matrix holds the lower triangle of a symmetric one, row by row.
constexpr Index packed_size(Index size) { return size * (size + 1) / 2; }

/// Packed matrices, interleaved so that each SIMD lane factorises one: entry e of matrix m is at
/// (m / kWidth · packed_size + e) · kWidth + m % kWidth.
struct Panels {
  static constexpr Index kWidth = 16;

  Index size = 0;
  Index count = 0;
  const double* entries = nullptr;  ///< Aligned, and padded with zeros to whole panels.
  const double* offsets = nullptr;  ///< Likewise; one per matrix.
};

/// values[m] = min(1, exp(offset + offsets[m]) / √|packed + matrix m|)
void overlaps_with_panels(const double* packed, double offset, const Panels& panels,
                          double* values);

/// log |2 · packed|, rounded as in overlaps_with_panels(), so that a self-overlap is exactly 1.
/// The matrix must be at least I/2. Throws InputError if rounding has eaten a pivot.
double log_determinant_of_twice(const double* packed, Index size);

/// Eliminates the first `pivots` rows of a matrix given by its upper triangle, and returns the sum
/// of their pivots' logarithms. The rest becomes the Schur complement. Throws likewise.
double eliminate(PaddedMatrix& matrix, Index pivots);

/// Adds value · matrix[column] of each of `terms` to the part of `row` beyond the diagonal, and
/// returns the sum of that part. The rest of the row is spoilt.
double add_rows_beyond_diagonal(std::span<const Entry> terms, Index row, PaddedMatrix& matrix);

/// For each step in turn: rows[step.row] += step.value · rows[step.column]. Then adds
/// Σ_k scales[k] · rows[k]ᵀ rows[k] to `packed`.
void substitute_and_square(std::span<const Entry> steps, const double* scales, PaddedMatrix& rows,
                           double* packed);

}  // namespace gromlet::laplacian
