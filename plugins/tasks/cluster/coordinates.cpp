#include "coordinates.hpp"

#include <algorithm>
#include <cmath>
#include <gromlet/toolkit/scores.hpp>
#include <numeric>

#include "leading_eigen.hpp"

namespace gromlet::cluster {
namespace {

using Kind = Representation::Kind;

constexpr Index kPrincipalCoordinates = 32;
/// Eigenvalues below this share of the largest are rounding, and their vectors arbitrary.
constexpr double kNegligible = 1e-10;

double dot(std::span<const double> left, std::span<const double> right) {
  return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

double inverse_root(double value) { return value > 0 ? 1 / std::sqrt(value) : 0; }

void scale(std::span<double> values, double factor) {
  for (double& value : values) {
    value *= factor;
  }
}

Matrix with_unit_rows(Matrix points) {
  for (Index row = 0; row < points.rows(); ++row) {
    scale(points.row(row), inverse_root(dot(points.row(row), points.row(row))));
  }
  return points;
}

template <class Function>
Matrix tabulate(Index rows, Index columns, const Function& entry) {
  Matrix matrix(rows, columns);
  for (Index row = 0; row < rows; ++row) {
    for (Index column = 0; column < columns; ++column) {
      matrix(row, column) = entry(row, column);
    }
  }
  return matrix;
}

/// Each eigenvector times its eigenvalue to `power`, and zeros for the negligible ones.
Matrix weighted_vectors(const Eigensystem& eigen, double power) {
  return tabulate(eigen.vectors.rows(), eigen.vectors.columns(), [&](Index row, Index column) {
    const double value = eigen.values[column];
    return value > std::max(0.0, kNegligible * eigen.values.front())
               ? eigen.vectors(row, column) * std::pow(value, power)
               : 0;
  });
}

/// F with F·Fᵀ the normalised affinity. With negative entries, that is of 1 + cosine.
Matrix affinity_factor(const Matrix& embedding) {
  Matrix factor = with_unit_rows(embedding);
  if (std::ranges::min(factor.values()) < 0) {
    factor = tabulate(factor.rows(), factor.columns() + 1, [&](Index row, Index column) {
      return column < factor.columns() ? factor(row, column) : 1;
    });
  }
  std::vector<double> total(factor.columns());
  for (Index row = 0; row < factor.rows(); ++row) {
    std::ranges::transform(total, factor.row(row), total.begin(), std::plus());
  }
  for (Index row = 0; row < factor.rows(); ++row) {
    scale(factor.row(row), inverse_root(dot(factor.row(row), total)));
  }
  return factor;
}

/// The leading eigenvectors of F·Fᵀ, from those of the small Fᵀ·F.
Matrix leading_vectors_of_product(const Matrix& factor, Index count) {
  Matrix gram(factor.columns(), factor.columns());
  for (Index row = 0; row < factor.rows(); ++row) {
    for (Index i = 0; i < factor.columns(); ++i) {
      if (factor(row, i) != 0) {
        for (Index j = 0; j < factor.columns(); ++j) {
          gram(i, j) += factor(row, i) * factor(row, j);
        }
      }
    }
  }
  const Matrix axes = weighted_vectors(leading_eigen(gram, count), -0.5).transposed();
  return tabulate(factor.rows(), axes.rows(),
                  [&](Index row, Index axis) { return dot(factor.row(row), axes.row(axis)); });
}

double symmetric_value(const Matrix& values, Index i, Index j) {
  return (values(i, j) + values(j, i)) / 2;
}

Matrix normalized_affinity(const Representation& items) {
  const Matrix& values = items.values;
  const Index count = values.rows();
  const double mean = mean_of(values.values());
  Matrix affinity = tabulate(count, count, [&](Index i, Index j) {
    const double value = symmetric_value(values, i, j);
    if (items.kind == Kind::kDistance) {
      return mean > 0 ? std::exp(-value / mean) : 1;
    }
    return std::max(0.0, value * inverse_root(values(i, i)) * inverse_root(values(j, j)));
  });
  std::vector<double> scales(count);
  for (Index i = 0; i < count; ++i) {
    scales[i] = inverse_root(sum_of(affinity.row(i)));
  }
  for (Index i = 0; i < count; ++i) {
    for (Index j = 0; j < count; ++j) {
      affinity(i, j) *= scales[i] * scales[j];
    }
  }
  return affinity;
}

/// Inner products about the centroid. A distance is read as a squared length, as a cost with q = 2
/// is.
Matrix centered_products(const Representation& items) {
  const Index count = items.values.rows();
  const double factor = items.kind == Kind::kDistance ? -0.5 : 1;
  Matrix products = tabulate(
      count, count, [&](Index i, Index j) { return factor * symmetric_value(items.values, i, j); });
  std::vector<double> means(count);
  for (Index i = 0; i < count; ++i) {
    means[i] = mean_of(products.row(i));
  }
  const double mean = mean_of(means);
  for (Index i = 0; i < count; ++i) {
    for (Index j = 0; j < count; ++j) {
      products(i, j) += mean - (means[i] + means[j]);
    }
  }
  return products;
}

}  // namespace

Matrix spectral_coordinates(const Representation& items, Index clusters) {
  return with_unit_rows(
      items.kind == Kind::kEmbedding
          ? leading_vectors_of_product(affinity_factor(items.values), clusters)
          : weighted_vectors(leading_eigen(normalized_affinity(items), clusters), 0));
}

Matrix euclidean_coordinates(const Representation& items, Index clusters) {
  if (items.kind == Kind::kEmbedding) {
    return items.values;
  }
  return weighted_vectors(
      leading_eigen(centered_products(items), std::max(clusters, kPrincipalCoordinates)), 0.5);
}

}  // namespace gromlet::cluster
