#include <algorithm>
#include <cmath>
#include <gromlet/context.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/numerics/cholesky.hpp>
#include <gromlet/numerics/simd.hpp>

namespace gromlet {

SymmetricSystem::SymmetricSystem(Index size) : size_(size), bands_((size + kSide - 1) / kSide) {
  require_memory(0.5 * sizeof(double) * size * size,
                 "a system of " + std::to_string(size) + " equations", "set fewer 'landmarks'");
  tiles_.assign(bands_ * (bands_ + 1) / 2, PaddedMatrix(kSide, kSide));
  for (Index unused = size; unused < bands_ * kSide; ++unused) {
    at(unused, unused) = 1;
  }
}

void SymmetricSystem::add_products(const Matrix& rows) {
  std::vector<PaddedMatrix> strips(bands_, PaddedMatrix(rows.rows(), kSide));
  for (Index i = 0; i < rows.rows(); ++i) {
    for (Index j = 0; j < size_; ++j) {
      strips[j / kSide](i, j % kSide) = rows(i, j);
    }
  }
  for (Index column = 0; column < bands_; ++column) {
    for (Index row = 0; row <= column; ++row) {
      simd::add_product(1, simd::strided(strips[row]).transposed(), strips[column].data(),
                        tile(row, column));
    }
  }
}

bool SymmetricSystem::factorize_band(Index band) {
  const PaddedMatrix& diagonal = tile(band, band);
  PaddedMatrix rest(1, kSide);
  for (Index column = band; column < bands_; ++column) {
    PaddedMatrix& own = tile(band, column);
    for (Index row = 0; row < kSide; ++row) {
      std::copy_n(own.row(row), kSide, rest.data());
      simd::add_product(-1, {diagonal.data() + row, 1, row, 0, kSide}, own.data(), rest);
      if (column == band && !(rest(0, row) > 0)) {
        return false;
      }
      const double scale = 1 / (column == band ? std::sqrt(rest(0, row)) : diagonal(row, row));
      for (Index j = 0; j < kSide; ++j) {
        own(row, j) = column == band && j < row ? 0 : scale * rest(0, j);
      }
    }
  }
  return true;
}

bool SymmetricSystem::factorize() {
  for (Index band = 0; band < bands_; ++band) {
    throw_if_interrupted();
    if (!factorize_band(band)) {
      return false;
    }
    for (Index column = band + 1; column < bands_; ++column) {
      for (Index row = band + 1; row <= column; ++row) {
        simd::add_product(-1, simd::strided(tile(band, row)).transposed(),
                          tile(band, column).data(), tile(row, column));
      }
    }
  }
  return true;
}

void SymmetricSystem::solve(std::span<double> values) const {
  const auto factor = [&](Index row, Index column) {
    return tile(row / kSide, column / kSide)(row % kSide, column % kSide);
  };
  for (Index row = 0; row < size_; ++row) {
    const double solved = values[row] /= factor(row, row);
    for (Index column = row + 1; column < size_; ++column) {
      values[column] -= factor(row, column) * solved;
    }
  }
  for (Index row = size_ - 1; row >= 0; --row) {
    double rest = values[row];
    for (Index column = row + 1; column < size_; ++column) {
      rest -= factor(row, column) * values[column];
    }
    values[row] = rest / factor(row, row);
  }
}

}  // namespace gromlet
