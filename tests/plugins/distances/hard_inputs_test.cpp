// Inputs on which a plain implementation is slow, or wrong without a sign.

#include <fmt/core.h>

#include <algorithm>
#include <gromlet/interfaces/distance.hpp>
#include <gromlet/numerics/canonical.hpp>
#include <numeric>

#include "support/components.hpp"
#include "support/files.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

double distance_of(const std::string& yaml, const Graph& first, const Graph& second) {
  const auto distance = make<Distance>(yaml);
  return distance
      ->between(*distance->prepare(first), *distance->prepare(second), nullptr, context())
      .value;
}

Graph points_at(const std::vector<double>& places) {
  return graph_of(std::ssize(places), {}, matrix_of(std::vector(1, places)).transposed());
}

TEST_CASE("one huge feature does not hide the small ones") {
  const std::string wasserstein = "{use: fgw, alpha: 0}";
  CHECK(distance_of(wasserstein, points_at({3, 1, 2, 1e8}), points_at({0, 3, 1e8, 3})) == 0.5);

  // On a line, the best matching is the sorted one.
  Random random(1);
  for (int trial = 0; trial < 40; ++trial) {
    std::array<std::vector<double>, 2> lines;
    for (std::vector<double>& line : lines) {
      line.resize(4 + trial % 5);
      std::ranges::generate(line, [&] { return random.below(10); });
      line[random.below(std::ssize(line))] = trial % 2 == 0 ? 1e8 : 1e11;
    }
    const double found = distance_of(wasserstein, points_at(lines[0]), points_at(lines[1]));
    std::ranges::for_each(lines, std::ranges::sort);
    double sum = 0;
    for (std::size_t i = 0; i < lines[0].size(); ++i) {
      sum += (lines[0][i] - lines[1][i]) * (lines[0][i] - lines[1][i]);
    }
    CHECK(found == doctest::Approx(sum / lines[0].size()));
  }
}

TEST_CASE("a distance that float64 cannot resolve gets a warning") {
  const Sandbox sandbox;
  sandbox.write_graphs("set", std::vector{graph_of(5, {{0, 1, 1e9}, {1, 2}, {2, 3}, {3, 4}}),
                                          graph_of(5, {{0, 1, 1e9}, {1, 2}, {2, 3}, {2, 4}})});
  sandbox.run("{data: {path: set}, features: [], methods: {m: fgw}, tasks: [matrix]}");
  CHECK_CONTAINS(sandbox.read(".error"), "lost in rounding");
}

/// Rings of these sizes, and `hubs` more nodes that are joined to all of theirs.
Graph rings_of(const std::vector<int>& sizes, int hubs) {
  const int on_rings = std::accumulate(sizes.begin(), sizes.end(), 0);
  std::vector<Edge> edges;
  int first = 0;
  for (const int size : sizes) {
    for (int i = 0; i < size; ++i) {
      edges.push_back({first + i, first + (i + 1) % size});
      for (int hub = 0; hub < hubs; ++hub) {
        edges.push_back({first + i, on_rings + hub});
      }
    }
    first += size;
  }
  return graph_of(on_rings + hubs, edges);
}

Graph complement_of(const Graph& graph) {
  const Matrix joined = graph.adjacency.dense();
  std::vector<Edge> edges = complete_graph(graph.nodes()).adjacency.edges();
  std::erase_if(edges, [&](const Edge& edge) { return joined(edge.from, edge.to) != 0; });
  return graph_of(graph.nodes(), edges);
}

Adjacency canonical_form(const Graph& graph) {
  return renumbered(graph, canonical_order(graph.adjacency, std::vector(graph.nodes(), 0)))
      .adjacency;
}

// A search through the orders of the rings would never end.
TEST_CASE("many rings of two sizes have one canonical form") {
  Random random(2);
  std::vector<int> sizes(60, 5);
  std::fill_n(sizes.begin(), 30, 6);
  std::vector<int> other_sizes = sizes;
  other_sizes.front() = 7;
  other_sizes.back() = 4;
  for (const int hubs : {0, 1, 2}) {
    const Graph graph = rings_of(sizes, hubs);
    for (const Graph& form : {graph, complement_of(graph)}) {
      CHECK((canonical_form(form) == canonical_form(shuffled(form, random))));
    }
    CHECK((canonical_form(graph) != canonical_form(rings_of(other_sizes, hubs))));
    CHECK(distance_of("fgw", graph, shuffled(graph, random)) == 0);
  }
}

TEST_CASE("any mix of rings, with any weights, has one canonical form") {
  Random random(3);
  for (int trial = 0; trial < 30; ++trial) {
    std::vector<int> sizes(10 + random.below(20));
    std::ranges::generate(sizes, [&] { return 3 + random.below(5); });
    Graph graph = rings_of(sizes, trial % 3);
    std::vector<Edge> edges = graph.adjacency.edges();
    for (Edge& edge : edges) {
      edge.weight = trial % 2 == 0 && random.below(20) == 0 ? 2 : 1;
    }
    graph.adjacency = Adjacency(graph.nodes(), edges);
    CHECK((canonical_form(graph) == canonical_form(shuffled(graph, random))));
  }
}

TEST_CASE("edges of weight 0 do not make a renumbered copy differ") {
  Random random(4);
  for (int trial = 0; trial < 30; ++trial) {
    std::vector<Edge> edges = random_graph(9, {}, random).adjacency.edges();
    for (Edge& edge : edges) {
      edge.weight = random.below(2);
    }
    const Graph graph = graph_of(9, edges);
    for (const char* structure : {"adjacency", "shortest-path", "heat"}) {
      CHECK(distance_of(fmt::format("{{use: fgw, structure: {}}}", structure), graph,
                        shuffled(graph, random)) == 0);
    }
  }
}

}  // namespace
}  // namespace gromlet::testing
