#include "nearest.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <gromlet/context.hpp>
#include <gromlet/memory.hpp>
#include <numeric>
#include <queue>

namespace gromlet::formats {
namespace {

/// The points in their order along the widest axis, where a search can stop early on both sides.
class Sweep {
 public:
  explicit Sweep(const Matrix& points) : points_(points), order_(points.rows()) {
    const Matrix axes = points.transposed();
    const auto extent = [&](Index axis) {
      return std::ranges::max(axes.row(axis)) - std::ranges::min(axes.row(axis));
    };
    for (Index axis = 1; axis < axes.rows(); ++axis) {
      axis_ = extent(axis) > extent(axis_) ? axis : axis_;
    }
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, {}, [&](int point) { return points(point, axis_); });
  }

  int point_at(Index rank) const { return order_[rank]; }

  /// Calls visit(point, squared distance) for all within `reach`, a square which `visit` may lower.
  template <class Visit>
  void around(Index rank, const double& reach, const Visit& visit) const {
    const auto center = points_.row(order_[rank]);
    const auto try_rank = [&](Index other) {
      if (other < 0 || other >= points_.rows()) {
        return false;
      }
      const auto place = points_.row(order_[other]);
      double square = 0;
      for (std::size_t axis = 0; axis < place.size(); ++axis) {
        square += (place[axis] - center[axis]) * (place[axis] - center[axis]);
      }
      if (square <= reach) {
        visit(order_[other], square);
      }
      return (place[axis_] - center[axis_]) * (place[axis_] - center[axis_]) <= reach;
    };
    bool goes_down = true;
    bool goes_up = true;
    for (Index step = 1; goes_down || goes_up; ++step) {
      goes_down = goes_down && try_rank(rank - step);
      goes_up = goes_up && try_rank(rank + step);
    }
  }

 private:
  const Matrix& points_;
  std::vector<int> order_;
  Index axis_ = 0;
};

double reach_of_nearest(const Sweep& sweep, Index rank, int count) {
  std::priority_queue<double> nearest;
  double reach = HUGE_VAL;
  sweep.around(rank, reach, [&](int /*point*/, double square) {
    nearest.push(square);
    if (std::ssize(nearest) > count) {
      nearest.pop();
    }
    reach = std::ssize(nearest) == count ? nearest.top() : reach;
  });
  return reach;
}

}  // namespace

std::vector<Edge> nearest_edges(const Matrix& points, int count, std::optional<double> radius) {
  constexpr double kRounding = 1 + 1e-9;  // Turning a grid must not break its ties.
  constexpr double kBytesPerEdge = 200;   // For twice as many, on their way into a graph.
  const Sweep sweep(points);
  std::vector<std::pair<int, int>> pairs;
  for (Index rank = 0; rank < points.rows(); ++rank) {
    throw_if_interrupted();
    const double reach =
        kRounding * (radius ? *radius * *radius : reach_of_nearest(sweep, rank, count));
    const int point = sweep.point_at(rank);
    sweep.around(rank, reach, [&](int other, double /*square*/) {
      pairs.emplace_back(std::min(point, other), std::max(point, other));
      if (std::has_single_bit(pairs.size())) {
        require_memory(kBytesPerEdge * pairs.size(), "the edges between these points",
                       "lower 'radius' or 'neighbors', and remove repeated points");
      }
    });
  }
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  std::vector<Edge> edges;
  edges.reserve(pairs.size());
  for (const auto& [from, to] : pairs) {
    edges.push_back({from, to});
  }
  return edges;
}

}  // namespace gromlet::formats
