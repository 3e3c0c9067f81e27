#include <algorithm>
#include <gromlet/memory.hpp>
#include <gromlet/numerics/pairwise.hpp>

namespace gromlet {
namespace {

/// The pairs of rows and columns, in square tiles. With `mirrored`, only the upper triangle.
class Tiling {
 public:
  Tiling(std::span<const Prepared> rows, std::span<const Prepared> columns, bool mirrored)
      : rows_(rows),
        columns_(columns),
        mirrored_(mirrored),
        // Small enough to share out a few dozen graphs, large enough to keep a tile's in cache.
        side_(std::clamp<Index>(std::max(std::ssize(rows), std::ssize(columns)) / 16, 1, 32)) {
    for (Index top = 0; top < std::ssize(rows); top += side_) {
      for (Index left = mirrored ? top : 0; left < std::ssize(columns); left += side_) {
        corners_.emplace_back(top, left);
      }
    }
  }

  SolveCounts solve(const Distance& distance, bool only_for_files, Context& context,
                    const TileVisitor& visit) const {
    // A tile's result is its count of solves that stopped short, then its values.
    const auto compute = [&](Index number) {
      std::vector<double> packed = {0};
      for_each_pair(number, [&](Index i, Index j) {
        const Solution solution = distance.between(*rows_[i], *columns_[j], nullptr, context);
        packed[0] += solution.summary.stop == Stop::kIterationLimit ? 1 : 0;
        packed.push_back(solution.value);
      });
      return packed;
    };
    SolveCounts counts;
    const auto collect = [&](Index number, std::span<const double> packed) {
      counts.stopped_short += static_cast<Index>(packed[0]);
      counts.solves += std::ssize(packed) - 1;
      visit_tile(number, packed.subspan(1), visit);
    };
    context.run({.label = "distances",
                 .count = std::ssize(corners_),
                 .compute = compute,
                 .collect = collect,
                 .only_for_files = only_for_files});
    return counts;
  }

  DistanceMatrix solve_whole(const Distance& distance, Context& context) const {
    require_memory(1.0 * sizeof(double) * rows_.size() * columns_.size(), "the matrix of distances",
                   "keep fewer graphs with data.limit");
    Matrix values(std::ssize(rows_), std::ssize(columns_));
    const SolveCounts counts =
        solve(distance, false, context, [&](Index top, Index left, const Matrix& tile) {
          for (Index i = 0; i < tile.rows(); ++i) {
            std::ranges::copy(tile.row(i), &values(top + i, left));
          }
        });
    return {counts, std::move(values)};
  }

 private:
  template <class Visit>
  void for_each_pair(Index number, const Visit& visit) const {
    const auto [top, left] = corners_[number];
    for (Index i = top; i < std::min(top + side_, std::ssize(rows_)); ++i) {
      for (Index j = mirrored_ ? std::max(left, i) : left;
           j < std::min(left + side_, std::ssize(columns_)); ++j) {
        visit(i, j);
      }
    }
  }

  void visit_tile(Index number, std::span<const double> values, const TileVisitor& visit) const {
    const Index top = corners_[number].first;
    const Index left = corners_[number].second;
    Matrix tile(std::min(side_, std::ssize(rows_) - top),
                std::min(side_, std::ssize(columns_) - left));
    auto next = values.begin();
    for_each_pair(number, [&](Index i, Index j) {
      tile(i - top, j - left) = *next;
      if (mirrored_ && top == left) {
        tile(j - left, i - top) = *next;
      }
      ++next;
    });
    visit(top, left, tile);
    if (mirrored_ && top != left) {
      visit(left, top, tile.transposed());
    }
  }

  std::span<const Prepared> rows_;
  std::span<const Prepared> columns_;
  bool mirrored_;
  Index side_;
  std::vector<std::pair<Index, Index>> corners_;
};

}  // namespace

DistanceMatrix pairwise_distances(const Distance& distance, std::span<const Prepared> graphs,
                                  Context& context) {
  return Tiling(graphs, graphs, distance.symmetric()).solve_whole(distance, context);
}

SolveCounts for_each_distance_tile(const Distance& distance, std::span<const Prepared> graphs,
                                   Context& context, const TileVisitor& visit) {
  return Tiling(graphs, graphs, distance.symmetric()).solve(distance, true, context, visit);
}

DistanceMatrix cross_distances(const Distance& distance, std::span<const Prepared> rows,
                               std::span<const Prepared> columns, Context& context) {
  return Tiling(rows, columns, false).solve_whole(distance, context);
}

}  // namespace gromlet
