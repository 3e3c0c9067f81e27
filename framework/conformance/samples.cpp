#include "samples.hpp"

#include <algorithm>
#include <gromlet/text.hpp>
#include <numeric>

namespace gromlet::conformance {
namespace {

constexpr int kSampleLabels = 3;

Adjacency sample_edges(int nodes, double density, const Extras& extras, Random& random) {
  std::vector<Edge> edges;
  for (int node = 1; node < nodes - (extras.isolated_nodes ? nodes % 2 : 0); ++node) {
    const Index parent = random.below(node);
    for (int other = 0; other < node; ++other) {
      if (other == parent || random.uniform() < density) {
        edges.push_back({other, node, extras.weights ? 0.5 * (1 + random.below(4)) : 1});
      }
    }
  }
  return {nodes, edges};
}

void add_sample_labels(Graph& graph, Random& random) {
  std::vector<Entry> indicators;
  graph.labels.emplace_back();
  for (int node = 0; node < graph.nodes(); ++node) {
    const auto label = static_cast<int>(random.below(kSampleLabels));
    graph.labels[0].push_back(std::to_string(label));
    indicators.push_back({node, label, 1});
  }
  graph.features.append_indicators(indicators, kSampleLabels);
}

GraphSet sample_set(const std::string& name, const std::vector<int>& sizes, const Extras& extras) {
  constexpr Index kOthers = 3;
  GraphSet set{name, sample_graphs(sizes, extras), {}};
  set.others.assign(set.graphs.end() - kOthers, set.graphs.end());
  set.graphs.resize(sizes.size() - kOthers);
  if (Graph& last = set.others.back(); extras.labels) {
    last.labels[0][0] = "new";
    last.features.indicators[0].column = Features::kFirstUnseenColumn;
  }
  return set;
}

std::vector<GraphSet> sample_sets() {
  return {sample_set("graphs of one size", std::vector(11, 6),
                     {.labels = true, .attributes = true, .classes = true}),
          sample_set("labelled graphs of mixed sizes", {3, 4, 5, 9, 6, 7, 4, 8, 5, 6, 3, 10, 6},
                     {.labels = true, .classes = true}),
          sample_set("weights, masses and isolated nodes", {1, 2, 3, 4, 7, 5, 6, 9, 1, 8, 5},
                     {.attributes = true,
                      .weights = true,
                      .masses = true,
                      .isolated_nodes = true,
                      .classes = true})};
}

}  // namespace

std::vector<double> sample_masses(Index count, Random& random) {
  // In 256ths, so that the sum is exactly 1 in any order.
  constexpr int kParts = 256;
  std::vector<double> masses(count, 1.0 / kParts);
  const Matrix shares = sample_matrix(1, count, 0.1, 1, random);
  for (Index part = count; part < kParts; ++part) {
    masses[random.pick(shares.values())] += 1.0 / kParts;
  }
  return masses;
}

Matrix sample_matrix(Index rows, Index columns, double low, double high, Random& random) {
  Matrix matrix(rows, columns);
  std::ranges::generate(matrix.values(), [&] { return low + (high - low) * random.uniform(); });
  return matrix;
}

Atom sample_atom(Index nodes, Index dense_columns, Index columns, Random& random) {
  Atom atom{sample_matrix(nodes, nodes, 0, 1, random), sample_matrix(nodes, columns, 0, 1, random),
            dense_columns, sample_masses(nodes, random)};
  for (Index j = 0; j < nodes; ++j) {
    for (Index l = 0; l < j; ++l) {
      atom.structure(j, l) = atom.structure(l, j);
    }
  }
  return atom;
}

std::vector<Graph> sample_graphs(const std::vector<int>& sizes, const Extras& extras) {
  Random random(sizes.size());
  std::vector<Graph> graphs;
  for (const int nodes : sizes) {
    Graph& graph = graphs.emplace_back();
    const bool is_dense = graphs.size() % 2 == 0;
    graph.id = std::to_string(graphs.size());
    graph.adjacency = sample_edges(nodes, is_dense ? 0.6 : 0.1, extras, random);
    graph.features.dense = Matrix(nodes, 0);
    if (extras.attributes) {
      graph.features.dense = graph.attributes = sample_matrix(nodes, 2, -1, 1, random);
    }
    if (extras.labels) {
      add_sample_labels(graph, random);
    }
    if (extras.masses) {
      graph.mass = sample_masses(nodes, random);
    }
    if (extras.classes) {
      graph.graph_class = is_dense ? "1" : "0";
    }
    normalize(graph);
  }
  return graphs;
}

std::vector<GraphSet> accepted_sets(const Subject& subject,
                                    const std::function<void(const GraphSet&)>& use) {
  std::vector<GraphSet> accepted;
  const std::vector<GraphSet> sets = sample_sets();
  std::size_t refused = 0;
  for (const GraphSet& set : sets) {
    subject.checks.run("takes " + set.name, [&] {
      if (const auto refusal = refusal_of([&] { use(set); })) {
        expect(++refused < sets.size(), "it to take at least one kind of graphs", *refusal);
        throw Skip{"it refuses them: " + *refusal};
      }
      accepted.push_back(set);
    });
  }
  if (accepted.empty()) {
    subject.checks.skip("the other checks", "they need graphs that it takes");
  }
  return accepted;
}

std::string shown(const Graph& graph) {
  std::vector<std::string> edges;
  for (const auto& [from, to, weight] : graph.adjacency.edges()) {
    edges.push_back(fmt::format("{}-{}", from, to) +
                    (weight == 1 ? "" : fmt::format(":{}", weight)));
  }
  return fmt::format("graph {} (nodes: {}; edges: {}{})", graph.id, graph.nodes(),
                     edges.empty() ? "none" : join(edges, " "),
                     graph.labels.empty() ? "" : "; labels: " + join(graph.labels[0], " "));
}

Graph shuffled(const Graph& graph) {
  return renumbered(graph, Random(mix(0, graph.id)).permutation(graph.nodes()));
}

void deface(Graph& graph) {
  // Assigned from a copy of the same size, the arrays stay where they are.
  const Graph other = shuffled(graph);
  graph = other;
  const Adjacency no_edges(graph.nodes(), {});
  graph.adjacency = no_edges;
  std::ranges::fill(graph.features.dense.values(), 7.0);
  for (Entry& entry : graph.features.indicators) {
    entry.column = 0;
  }
}

Archive contents_of(const Graph& graph) {
  Archive contents;
  Matrix edges(0, 3);
  for (const auto& [from, to, weight] : graph.adjacency.edges()) {
    edges.append_row(std::vector<double>{1.0 * from, 1.0 * to, weight});
  }
  contents.put_matrix("edges", edges);
  contents.put_matrix("attributes", graph.attributes);
  contents.put_vector("masses", graph.masses());
  contents.put_value("id", graph.id);
  contents.put_value("labels", graph.labels);
  contents.put_value("class", graph.graph_class.value_or(""));
  contents.put_value("split", graph.split);
  contents.put_value("node ids", graph.node_ids);
  return contents;
}

Matrix dense_rows(const Features& features) {
  Matrix rows(features.dense.rows(), features.columns());
  for (Index node = 0; node < rows.rows(); ++node) {
    std::ranges::copy(features.dense.row(node), rows.row(node).begin());
  }
  for (const auto& [node, column, value] : features.indicators) {
    if (column < features.indicator_columns) {
      rows(node, features.dense.columns() + column) = value;
    }
  }
  return rows;
}

}  // namespace gromlet::conformance
