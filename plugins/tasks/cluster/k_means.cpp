#include "k_means.hpp"

#include <algorithm>
#include <gromlet/random.hpp>
#include <gromlet/toolkit/representation.hpp>
#include <limits>
#include <map>
#include <utility>

namespace gromlet::cluster {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr int kMostIterations = 300;
/// A run ends when an iteration lowers the sum of squares by less than this share.
constexpr double kTolerance = 1e-6;
/// Squared distances below this share of the longest row's are rounding, and must part no points.
constexpr double kRounding = 1e-14;

/// Fewer than `clusters` if the points run out.
Matrix seed_centers(const Matrix& points, Index clusters, Random random) {
  const std::vector<double> origin(points.columns());
  double negligible = 0;
  for (Index i = 0; i < points.rows(); ++i) {
    negligible = std::max(negligible, kRounding * squared_distance(points.row(i), origin));
  }
  Matrix centers;
  std::vector<double> gaps(points.rows(), kInfinity);
  Index next = random.below(points.rows());
  while (centers.rows() < clusters && gaps[next] > 0) {
    centers.append_row(points.row(next));
    for (Index i = 0; i < points.rows(); ++i) {
      const double gap = squared_distance(points.row(i), points.row(next));
      gaps[i] = gap > negligible ? std::min(gaps[i], gap) : 0;
    }
    next = random.pick(gaps);
  }
  return centers;
}

/// Gives each point its nearest centre, and returns the sum of squares.
double assign(const Matrix& points, const Matrix& centers, std::span<int> cluster_of) {
  double squares = 0;
  for (Index i = 0; i < points.rows(); ++i) {
    double nearest = kInfinity;
    for (int center = 0; center < centers.rows(); ++center) {
      if (const double gap = squared_distance(points.row(i), centers.row(center)); gap < nearest) {
        nearest = gap;
        cluster_of[i] = center;
      }
    }
    squares += nearest;
  }
  return squares;
}

/// A centre without points stays where it is.
void move_centers(const Matrix& points, std::span<const int> cluster_of, Matrix& centers) {
  Matrix sums(centers.rows(), centers.columns());
  std::vector<double> sizes(centers.rows());
  for (Index i = 0; i < points.rows(); ++i) {
    const auto sum = sums.row(cluster_of[i]);
    std::ranges::transform(sum, points.row(i), sum.begin(), std::plus());
    ++sizes[cluster_of[i]];
  }
  for (Index center = 0; center < centers.rows(); ++center) {
    if (sizes[center] > 0) {
      for (Index column = 0; column < centers.columns(); ++column) {
        centers(center, column) = sums(center, column) / sizes[center];
      }
    }
  }
}

}  // namespace

std::vector<int> k_means(const Matrix& points, Index clusters, Index starts, Context& context) {
  // A start's result is each point's cluster, then the sum of squares.
  const auto compute = [&](Index start) {
    Matrix centers =
        seed_centers(points, clusters, Random(mix(mix(context.seed(), "k-means"), start)));
    std::vector<int> cluster_of(points.rows());
    double squares = assign(points, centers, cluster_of);
    for (int iteration = 0; iteration < kMostIterations; ++iteration) {
      context.check_interrupt();
      move_centers(points, cluster_of, centers);
      const double before = std::exchange(squares, assign(points, centers, cluster_of));
      if (squares >= before * (1 - kTolerance)) {
        break;
      }
    }
    std::vector<double> packed(cluster_of.begin(), cluster_of.end());
    packed.push_back(squares);
    return packed;
  };
  std::vector<int> best;
  double lowest = kInfinity;
  const auto collect = [&](Index start, std::span<const double> packed) {
    if (start == 0 || packed.back() < lowest) {
      lowest = packed.back();
      best.assign(packed.begin(), packed.end() - 1);
    }
  };
  context.run({"k-means", starts, compute, collect});

  std::map<int, int> numbers;
  for (int& cluster : best) {
    cluster = numbers.emplace(cluster, static_cast<int>(numbers.size())).first->second;
  }
  return best;
}

}  // namespace gromlet::cluster
