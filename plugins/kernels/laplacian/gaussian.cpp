#include "gaussian.hpp"

#include <algorithm>

#include "factorization.hpp"
#include "laplacian_factor.hpp"

namespace gromlet::laplacian {
namespace {

/// The subgraph's feature rows, with a leading column for each unseen label. Returns their number.
Index gather_rows(const Subgraph& subgraph, const Features& features, PaddedMatrix& rows) {
  std::vector<int> unseen;
  for (const int node : subgraph.nodes) {
    for (const Entry& entry : indicators_of(features, node)) {
      if (entry.column >= features.indicator_columns &&
          std::ranges::find(unseen, entry.column) == unseen.end()) {
        unseen.push_back(entry.column);
      }
    }
  }
  const Index first_dense = std::ssize(unseen);
  const Index first_label = first_dense + features.dense.columns();
  rows.reset(subgraph.size(), first_dense + features.columns());
  for (Index i = 0; i < subgraph.size(); ++i) {
    std::ranges::copy(features.dense.row(subgraph.nodes[i]), rows.row(i) + first_dense);
    for (const auto& [node, column, value] : indicators_of(features, subgraph.nodes[i])) {
      rows(i, column < features.indicator_columns
                  ? first_label + column
                  : std::ranges::find(unseen, column) - unseen.begin()) = value;
    }
  }
  return first_dense;
}

/// On the first `unseen` columns every other Gaussian's half is I/2, so that part of the
/// determinant can be eliminated now.
void fold_unseen_columns(Gaussian& gaussian, Index size, Index unseen) {
  PaddedMatrix sum(size, size);
  for (Index i = 0; i < size; ++i) {
    for (Index j = 0; j <= i; ++j) {
      sum(j, i) = gaussian.half[packed_size(i) + j] + (i == j && i < unseen ? 0.5 : 0);
    }
  }
  gaussian.offset -= eliminate(sum, unseen) / 2;
  gaussian.half.clear();
  for (Index i = unseen; i < size; ++i) {
    for (Index j = unseen; j <= i; ++j) {
      gaussian.half.push_back(sum(j, i));
    }
  }
}

}  // namespace

Gaussian gaussian_of(const Subgraph& subgraph, const Features& features, const Ridges& ridges) {
  thread_local LaplacianFactor factor;
  thread_local PaddedMatrix rows;
  factor.factorize(subgraph, ridges);
  const Index unseen = gather_rows(subgraph, features, rows);
  const Index size = rows.columns();

  Gaussian gaussian{std::vector<double>(packed_size(size))};
  for (Index i = 0; i < size; ++i) {
    gaussian.half[packed_size(i) + i] = 0.5;
  }
  substitute_and_square(factor.steps, factor.scales.data(), rows, gaussian.half.data());
  gaussian.offset = log_determinant_of_twice(gaussian.half.data(), size) / 4;
  if (unseen > 0) {
    fold_unseen_columns(gaussian, size, unseen);
  }
  return gaussian;
}

GaussianSet::GaussianSet(const Matrix& halves, Index size) : size_(size), count_(halves.rows()) {
  const Index panels = (count_ + Panels::kWidth - 1) / Panels::kWidth;
  const Index entries = packed_size(size);
  panels_.reset(panels * entries, Panels::kWidth);
  offsets_.reset(1, panels * Panels::kWidth);
  for (Index m = 0; m < count_; ++m) {
    for (Index e = 0; e < entries; ++e) {
      panels_(m / Panels::kWidth * entries + e, m % Panels::kWidth) = halves(m, e);
    }
    offsets_(0, m) = log_determinant_of_twice(halves.row(m).data(), size) / 4;
  }
}

GaussianSet GaussianSet::load(const Archive& saved, Index count, Index size) {
  const Matrix halves = saved.matrix("covariances", count, packed_size(size));
  try {
    return {halves, size};
  } catch (const InputError&) {
    Archive::require(false, "a covariance is not positive definite");
    throw;
  }
}

void GaussianSet::save(Archive& archive) const {
  Matrix halves;
  for (Index m = 0; m < count_; ++m) {
    halves.append_row(at(m).half);
  }
  archive.put_matrix("covariances", halves);
}

Gaussian GaussianSet::at(Index number) const {
  const Index entries = packed_size(size_);
  Gaussian gaussian{std::vector<double>(entries), offsets_(0, number)};
  for (Index e = 0; e < entries; ++e) {
    gaussian.half[e] = panels_(number / Panels::kWidth * entries + e, number % Panels::kWidth);
  }
  return gaussian;
}

void GaussianSet::overlaps(const Gaussian& other, std::span<double> values) const {
  overlaps({&other, 1}, values);
}

void GaussianSet::overlaps(std::span<const Gaussian> others, std::span<double> values) const {
  // A few panels stay in cache while all the others pass them.
  constexpr Index kChunk = 16 * Panels::kWidth;
  for (Index first = 0; first < count_; first += kChunk) {
    const Panels chunk = {size_, std::min(kChunk, count_ - first),
                          panels_.data() + first * packed_size(size_), offsets_.data() + first};
    for (Index i = 0; i < std::ssize(others); ++i) {
      overlaps_with_panels(others[i].half.data(), others[i].offset, chunk,
                           &values[i * count_ + first]);
    }
  }
}

}  // namespace gromlet::laplacian
