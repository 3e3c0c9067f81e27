// Fingerprints, renumbering, canonical forms and archives of graphs with details.

#include <algorithm>
#include <gromlet/graph_details.hpp>
#include <gromlet/numerics/graph_hashes.hpp>
#include <gromlet/numerics/isomorphism.hpp>
#include <gromlet/toolkit/graph_archive.hpp>
#include <gromlet/toolkit/representation.hpp>
#include <set>

#include "support/components.hpp"
#include "support/files.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

/// A graph on three nodes, from the digits of `code` in base 3: no arc, or one of two labels.
Graph numbered_digraph(int code) {
  EdgeTable table{.directed = true, .labels = {{}}};
  for (int from = 0; from < 3; ++from) {
    for (int to = 0; to < 3; ++to) {
      if (from == to) {
        continue;
      }
      if (code % 3 > 0) {
        table.edges.push_back({from, to});
        table.labels[0].push_back(std::to_string(code % 3));
      }
      code /= 3;
    }
  }
  Graph graph = graph_of(3, table.edges);
  graph.edit_details().edge_table = table;
  return graph;
}

Index count_kinds(const std::vector<Graph>& graphs, GraphParts parts) {
  const std::vector<int> firsts = first_isomorphic_copies(graphs, parts, context());
  return std::ssize(std::set(firsts.begin(), firsts.end()));
}

TEST_CASE("the labelled digraphs on three nodes fall into as many kinds as Burnside's lemma says") {
  std::vector<Graph> graphs(729);
  std::ranges::transform(first_positions(729), graphs.begin(), numbered_digraph);
  CHECK(count_kinds(graphs, GraphParts::all()) == (729 + 3 * 27 + 2 * 9) / 6);
  CHECK(count_kinds(graphs, {.arcs = true}) == 16);
  CHECK(count_kinds(graphs, {}) == 4);
}

Graph with_structure(Graph graph, bool as_points, Random& random) {
  Matrix values(graph.nodes(), as_points ? 1 : graph.nodes());
  std::ranges::generate(values.values(), [&] { return random.below(2); });
  GraphDetails& details = graph.edit_details();
  (as_points ? details.coordinates : details.structure) = values;
  return graph;
}

TEST_CASE("a renumbered graph is a copy, and one with any part changed is none") {
  Random random(3);
  for (int trial = 0; trial < 60; ++trial) {
    const Graph graph =
        with_structure(detailed_graph(7, trial % 2 == 0, random), trial % 3 == 0, random);
    std::vector<Graph> graphs(5, graph);
    graphs[1] = shuffled(graph, random);
    graphs[2].edit_details().edge_table.value().labels[1][0] = "7";
    graphs[3].edit_details().edge_table.value().attributes(0, 0) = 9;
    GraphDetails& moved = graphs[4].edit_details();
    (moved.structure.empty() ? moved.coordinates : moved.structure)(1, 0) = 9;
    CHECK(first_isomorphic_copies(graphs, GraphParts::all(), context()) ==
          std::vector{0, 0, 2, 3, 4});
    CHECK(first_isomorphic_copies(graphs, context()) == std::vector{0, 0, 0, 0, 0});
    for (const Graph& changed : std::span(graphs).subspan(2)) {
      CHECK(fingerprint(changed) != fingerprint(graph));
    }
  }
}

TEST_CASE(
    "without its parts a graph is the plain one, and responses are no part of its fingerprint") {
  Random random(4);
  Graph graph = detailed_graph(6, true, random);
  Graph plain = graph_of(6, graph.adjacency.edges());
  const Hash before = fingerprint(plain);
  plain.edit_details().responses = {{"y", 1.5}};
  CHECK(fingerprint(plain) == before);
  CHECK(Adjacency(6, graph.edge_table({.edge_labels = true}).edges) == graph.adjacency);
  graph.keep_parts({});
  CHECK(graph.details == nullptr);
  CHECK(fingerprint(graph) == before);
}

TEST_CASE("an edge that a task removes takes its labels and its arcs along") {
  Graph graph = numbered_digraph(728);
  graph.adjacency = Adjacency(3, std::vector<Edge>{{0, 2}});
  graph.drop_details_of_removed_edges();
  CHECK(graph.edge_table().edges.size() == 2);
  CHECK(graph.edge_table().labels.at(0).size() == 2);
}

TEST_CASE("stored graphs keep their details, and damage to those is an error") {
  Random random(5);
  const std::vector<Graph> graphs = {
      detailed_graph(5, true, random), graph_of(2, {{0, 1}}),
      with_structure(detailed_graph(4, false, random), false, random),
      with_structure(graph_of(3, {}), true, random)};
  const Archive saved = save_graphs(with_features(graphs, "[degree]"));
  const std::vector<Graph> loaded = load_graphs(saved);
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    CHECK(loaded[i].parts() == graphs[i].parts());
    CHECK(fingerprint(loaded[i]) == fingerprint(with_features(graphs, "[degree]")[i]));
  }
  for (std::size_t i = 0; i < saved.integers("details/integers").size(); ++i) {
    Archive damaged = saved;
    damaged.integer_arrays.at("details/integers")[i] = std::int64_t{1} << 40;
    CHECK_CONTAINS(input_error_of([&] { load_graphs(damaged); }), "damaged");
  }
}

}  // namespace
}  // namespace gromlet::testing
