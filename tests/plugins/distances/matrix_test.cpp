#include <gromlet/toolkit/pairwise.hpp>
#include <numeric>

#include "host/store/folder.hpp"
#include "support/components.hpp"
#include "support/files.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

/// Tiny graphs, so that many differ in a label or a weight alone; and renumbered copies of them.
std::vector<Graph> graphs_with_copies() {
  Random random(3);
  std::vector<Graph> graphs = random_graphs(30, 1, 4, {.density = 0.6, .labels = 2}, random);
  for (Graph& larger : random_graphs(8, 5, 9, {.labels = 2, .weighted = true}, random)) {
    graphs.push_back(std::move(larger));
    graphs.push_back(shuffled(graphs[random.below(std::ssize(graphs))], random));
  }
  return with_features(graphs, "[labels]");
}

Matrix pair_by_pair(const Distance& distance, std::span<const Prepared> rows,
                    std::span<const Prepared> columns) {
  Matrix values(std::ssize(rows), std::ssize(columns));
  for (Index i = 0; i < values.rows(); ++i) {
    for (Index j = 0; j < values.columns(); ++j) {
      values(i, j) = distance.between(*rows[i], *columns[j], nullptr, context()).value;
    }
  }
  return values;
}

TEST_CASE("a matrix solves copies once, and has the bytes that solving every pair gives") {
  const std::vector<Graph> graphs = graphs_with_copies();
  const Index count = std::ssize(graphs);
  for (const char* yaml :
       {"fgw", "{use: fgw, alpha: 1}", "{use: fgw, alpha: 0}", "semi-relaxed-fgw",
        "{use: fgw, structure: shortest-path, solver: {starts: 3}}"}) {
    INFO(yaml);
    const auto distance = make<Distance>(yaml);
    const std::vector<Prepared> all = distance->prepare_all(graphs, context());
    const Matrix expected = pair_by_pair(*distance, all, all);

    const DistanceMatrix whole = pairwise_distances(*distance, all, context(2));
    CHECK(whole.values == expected);
    CHECK(whole.solves < count * count / (distance->symmetric() ? 3 : 1.5));

    const auto last = std::span(all).subspan(20);
    CHECK(cross_distances(*distance, last, all, context()).values ==
          pair_by_pair(*distance, last, all));

    const Sandbox sandbox;
    host::Folder folder(sandbox.path());
    TileWriter file(folder, "matrix.npy", count, count);
    const WrittenDistances written = write_pairwise_distances(*distance, all, file, context(2));
    file.commit();
    CHECK(read_npy(sandbox.path("matrix.npy")) == expected);
    const double sum = std::accumulate(expected.values().begin(), expected.values().end(), 0.0);
    CHECK(written.mean == doctest::Approx(sum / (count * (count - 1))).epsilon(1e-12));
  }
}

}  // namespace
}  // namespace gromlet::testing
