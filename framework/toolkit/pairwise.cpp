#include <algorithm>
#include <gromlet/blame.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/random.hpp>
#include <gromlet/toolkit/pairwise.hpp>
#include <unordered_map>

namespace gromlet {
namespace {

using TileVisitor = std::function<void(Index top, Index left, const Matrix& tile)>;

/// Fewer graphs may be copies on purpose.
constexpr Index kFewestAlike = 8;

/// The first of each kind among some graphs.
struct Kinds {
  Kinds(const Distance& distance, std::span<const Prepared> graphs) {
    std::unordered_map<std::uint64_t, Index> known;
    for (const Prepared& graph : graphs) {
      const auto print = distance.fingerprint(*graph);
      const Index kind = print ? known.try_emplace(*print, count()).first->second : count();
      if (kind == count()) {
        firsts.push_back(graph.get());
        sizes.push_back(0);
      }
      ++sizes[kind];
      of_graph.push_back(kind);
    }
  }

  Index count() const { return std::ssize(firsts); }
  Index graphs() const { return std::ssize(of_graph); }

  std::vector<const PreparedGraph*> firsts;
  std::vector<double> sizes;
  std::vector<Index> of_graph;
};

/// Grows the matrix of kinds, in the top left corner, into that of the graphs. No graph's kind is
/// above its position, so from the last row up nothing is overwritten before it is read.
void spread_to_graphs(const Kinds& rows, const Kinds& columns,
                      const std::function<void(Index, std::span<double>)>& read_row,
                      const TileVisitor& write) {
  if (rows.count() == rows.graphs() && columns.count() == columns.graphs()) {
    return;
  }
  std::vector<double> of_kinds(columns.count());
  Matrix row(1, columns.graphs());
  for (Index i = rows.graphs() - 1; i >= 0; --i) {
    read_row(rows.of_graph[i], of_kinds);
    std::ranges::transform(columns.of_graph, row.data(),
                           [&](Index kind) { return of_kinds[kind]; });
    write(i, 0, row);
  }
}

/// The pairs of rows and columns, in square tiles. With `mirrored`, only the upper triangle.
class Tiling {
 public:
  Tiling(const Kinds& rows, const Kinds& columns, bool mirrored)
      : rows_(rows.firsts),
        columns_(columns.firsts),
        mirrored_(mirrored),
        graphs_(rows.graphs()),
        // Small enough to share out a few dozen graphs, large enough to keep a tile's in cache.
        side_(std::clamp<Index>(std::max(rows.count(), columns.count()) / 16, 1, 32)) {
    std::vector<std::pair<Index, Index>> corners;
    for (Index top = 0; top < rows.count(); top += side_) {
      for (Index left = mirrored ? top : 0; left < columns.count(); left += side_) {
        corners.emplace_back(top, left);
      }
    }
    // Data is often sorted by size, so only a shuffled order lets the first tiles tell the time.
    for (const int number : Random(0).permutation(std::ssize(corners))) {
      corners_.push_back(corners[number]);
    }
  }

  SolveCounts solve(const Distance& distance, bool only_for_files, Context& context,
                    const TileVisitor& visit) const {
    // A tile's result is its count of solves that stopped short, then its values.
    const auto compute = [&](Index number) {
      std::vector<double> packed = {0};
      for_each_pair(number, [&](Index i, Index j) {
        const Solution solution = blaming(
            distance, [&] { return distance.between(*rows_[i], *columns_[j], nullptr, context); });
        packed[0] += solution.summary.stop == Stop::kIterationLimit ? 1 : 0;
        packed.push_back(solution.value);
      });
      return packed;
    };
    SolveCounts counts;
    const bool is_distance = distance.abilities().gives_distances();
    bool all_zero = is_distance;
    const auto collect = [&](Index number, std::span<const double> packed) {
      counts.stopped_short += static_cast<Index>(packed[0]);
      counts.solves += std::ssize(packed) - 1;
      all_zero = all_zero && std::ranges::max(packed.subspan(1)) == 0;
      visit_tile(number, packed.subspan(1), visit);
    };
    context.offer_shortcut(
        "use a dictionary such as 'frame', whose time grows with the graphs and not with their "
        "pairs");
    context.run({.label = is_distance ? "distances" : "kernel values",
                 .count = std::ssize(corners_),
                 .compute = compute,
                 .collect = collect,
                 .only_for_files = only_for_files});
    if (all_zero && counts.solves > 0 && mirrored_ && graphs_ >= kFewestAlike) {
      context.warn_of_flaw("every distance is 0",
                           "the graphs are alike in all that the distance reads; give it "
                           "'features' that differ, or let it weigh the structure");
    }
    return counts;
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

  std::span<const PreparedGraph* const> rows_;
  std::span<const PreparedGraph* const> columns_;
  bool mirrored_;
  Index graphs_;
  Index side_;
  std::vector<std::pair<Index, Index>> corners_;
};

DistanceMatrix solve_whole(const Distance& distance, const Kinds& rows, const Kinds& columns,
                           bool mirrored, Context& context) {
  require_memory(1.0 * sizeof(double) * rows.graphs() * columns.graphs(), "the matrix of distances",
                 "keep fewer graphs with data.limit");
  Matrix values(rows.graphs(), columns.graphs());
  const auto read_row = [&](Index i, std::span<double> row) {
    std::copy_n(values.row(i).begin(), row.size(), row.begin());
  };
  const auto write = [&](Index top, Index left, const Matrix& tile) {
    for (Index i = 0; i < tile.rows(); ++i) {
      std::ranges::copy(tile.row(i), values.row(top + i).begin() + left);
    }
  };
  const SolveCounts counts = Tiling(rows, columns, mirrored).solve(distance, false, context, write);
  spread_to_graphs(rows, columns, read_row, write);
  return {counts, std::move(values)};
}

}  // namespace

DistanceMatrix pairwise_distances(const Distance& distance, std::span<const Prepared> graphs,
                                  Context& context) {
  const Kinds kinds(distance, graphs);
  return solve_whole(distance, kinds, kinds, distance.symmetric(), context);
}

WrittenDistances write_pairwise_distances(const Distance& distance,
                                          std::span<const Prepared> graphs, TileWriter& file,
                                          Context& context) {
  const Kinds kinds(distance, graphs);
  double off_diagonal = 0;
  const auto write = [&](Index top, Index left, const Matrix& tile) {
    context.check_interrupt();
    file.write(top, left, tile);
  };
  const auto add_and_write = [&](Index top, Index left, const Matrix& tile) {
    for (Index i = top; i < top + tile.rows(); ++i) {
      for (Index j = left; j < left + tile.columns(); ++j) {
        const double pairs = kinds.sizes[i] * (kinds.sizes[j] - (i == j ? 1 : 0));
        off_diagonal += pairs * tile(i - top, j - left);
      }
    }
    write(top, left, tile);
  };
  const SolveCounts counts =
      Tiling(kinds, kinds, distance.symmetric()).solve(distance, true, context, add_and_write);
  spread_to_graphs(
      kinds, kinds, [&](Index i, std::span<double> row) { file.read_row(i, row); }, write);
  return {counts, off_diagonal / std::max<Index>(1, kinds.graphs() * (kinds.graphs() - 1))};
}

DistanceMatrix cross_distances(const Distance& distance, std::span<const Prepared> rows,
                               std::span<const Prepared> columns, Context& context) {
  return solve_whole(distance, {distance, rows}, {distance, columns}, false, context);
}

}  // namespace gromlet
