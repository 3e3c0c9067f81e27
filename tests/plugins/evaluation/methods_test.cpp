// The tasks on the built-in methods.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/random.hpp>
#include <gromlet/text.hpp>

#include "experiment.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

/// Two classes that any method can tell apart.
const std::string kCliquesAndBlocks =
    "data: {use: sbm, graphs: 36, nodes: 10, blocks: [1, 2], within: 0.98, between: 0.2}\n";

const std::string kEveryMethod = R"(
methods:
  fgw: {use: fgw, solver: {iterations: 2}}
  frame: {use: frame, atom_size: 2, iterations: 2, rounds: 1, distance: {solver: {starts: 1}}}
  ss-frame:
    {use: ss-frame, atoms_per_class: 3, atom_size: 2, iterations: 2, rounds: 1,
     distance: {solver: {starts: 1}}, generation: {sigma: 1000}}
  online-frame: {use: online-frame, atom_size: 2, distance: {solver: {starts: 1}}}
  flg: flg
  mlg: {use: mlg, radii: [1], landmarks: 8, rank: 3}
  wl: {use: wl, iterations: 1}
  shortest-path: {use: shortest-path, labels: false}
  distance-kernel: {use: distance-kernel, distance: {solver: {iterations: 1}}}
)";

/// Random graphs in the TU folder SET, half of each class.
void write_with_shuffled_classes(const Sandbox& sandbox, int count) {
  Random random(1);
  std::string edges;
  std::string owners;
  std::string classes;
  int first_node = 1;
  const std::vector<int> places = random.permutation(count);
  for (int number = 0; number < count; ++number) {
    const Graph graph = random_graph(4 + random.below(4), {.density = 0.5}, random);
    for (const Edge& edge : graph.adjacency.edges()) {
      edges += fmt::format("{},{}\n", first_node + edge.from, first_node + edge.to);
    }
    for (Index node = 0; node < graph.nodes(); ++node, ++first_node) {
      owners += fmt::format("{}\n", number + 1);
    }
    classes += places[number] % 2 == 0 ? "-1\n" : "1\n";
  }
  sandbox.write("SET/SET_A.txt", edges);
  sandbox.write("SET/SET_graph_indicator.txt", owners);
  sandbox.write("SET/SET_graph_labels.txt", classes);
}

TEST_CASE_FIXTURE(Experiment, "every method learns real classes, with every classifier") {
  const Value found = results(kCliquesAndBlocks + kEveryMethod + R"(
tasks:
  - {use: classify, folds: 3, inner_folds: 2, classifier: {sweep: [svm, neighbors]}}
  - {use: classify, folds: 3, classifier: own, methods: [ss-frame]})");
  for (const Value& result : found.items()) {
    INFO(result.at("folder").text());
    CHECK(metric(result, "accuracy") > 0.85);
  }
}

TEST_CASE_FIXTURE(Experiment, "with shuffled classes every method scores at chance") {
  constexpr int kGraphs = 80;
  write_with_shuffled_classes(*this, kGraphs);
  const Value found = results("data: {path: SET}" + kEveryMethod + R"(
tasks:
  - {use: classify, folds: 4, inner_folds: 2, gamma: 2, c: [1, 100],
     protocol: {sweep: [inductive, transductive]}}
  - {use: classify, folds: 4, classifier: own, methods: [ss-frame],
     protocol: {sweep: [inductive, transductive]}})");
  for (const Value& result : found.items()) {
    INFO(result.at("folder").text());
    // Three standard deviations of a fair coin.
    CHECK(std::abs(metric(result, "accuracy") - 0.5) < 1.5 / std::sqrt(kGraphs));
  }
}

TEST_CASE_FIXTURE(Experiment, "thousands of embeddings classify without a precomputed kernel") {
  const Value found = metrics(R"(
data:
  {use: paths, graphs: 4600, nodes: [1, 2],
   splits: [train, train, train, train, train, train, train, train, test]}
features: []
methods: {m: {use: frame, atom_size: 2, iterations: 0, distance: {solver: {starts: 1}}}}
tasks: [{use: classify, input: embedding, c: 1, gamma: 1}])");
  CHECK(found.at("accuracy").real() == 1);
}

TEST_CASE_FIXTURE(Experiment, "pooled graphs tell apart what a posterior over one atom cannot") {
  const Value found = results(kCliquesAndBlocks + R"(
methods: {m: {use: frame, atoms: 1, atom_size: 2, iterations: 1, rounds: 1}}
tasks: [{use: classify, folds: 3, input: {sweep: [embedding, [embedding, pooled]]}}])");
  CHECK(metric(found.items().at(0), "accuracy") == 0.5);
  CHECK(metric(found.items().at(1), "accuracy") > 0.9);
  CHECK(read_json(path("out/m/1/folds.json")).items().at(0).at("chosen").at("input").text() ==
        "pooled");
  CHECK_CONTAINS(error("data: {use: paths, graphs: 5001}\nmethods: {m: frame}\ntasks: [{use: "
                       "classify, input: pooled}]"),
                 "takes at most 5000 graphs");
}

TEST_CASE_FIXTURE(Experiment, "classify draws the atoms that its first fold chose") {
  results(kCliquesAndBlocks + R"(
methods: {m: {use: frame, atoms: {tune: [1, 2]}, atom_size: 2, iterations: 1, rounds: 1}}
tasks: [{use: classify, folds: 3, input: embedding}])");
  CHECK_CONTAINS(read("out/m/figures/classify-atoms.svg"), "atom 1");
  CHECK_CONTAINS(read("out/report.html"), "Graph embeddings");
}

TEST_CASE_FIXTURE(Experiment, "one thread and two write the same bytes") {
  const std::string pipeline = R"(
data: {use: sbm, graphs: 18, nodes: [5, 8], blocks: [1, 2, 3]}
features: [degree, standardize]
methods:
  d: {use: fgw, alpha: {tune: [0.2, 0.9]}, solver: {iterations: 2}}
  f: {use: ss-frame, atom_size: 3, iterations: 2, rounds: 1}
tasks:
  - {use: classify, folds: 3, inner_folds: 2}
  - cluster
  - neighbors
  - {use: cluster-nodes, clusters: 3, methods: [f]}
  - {use: predict-links, methods: [f]})";
  const Value one = results(pipeline, "one", "--threads 1");
  const Value two = results(pipeline, "two", "--threads 2");
  REQUIRE(one.items().size() == 8);
  for (std::size_t i = 0; i < one.items().size(); ++i) {
    const Value& result = one.items()[i];
    CHECK(result.at("metrics").brief() == two.items().at(i).at("metrics").brief());
    CHECK_FALSE(result.at("files").items().empty());
    for (const Value& file : result.at("files").items()) {
      const std::string name = "/" + result.at("folder").text() + "/" + file.text();
      CHECK(read("one" + name) == read("two" + name));
    }
  }
}

TEST_CASE_FIXTURE(Experiment, "both algorithms find clear clusters under every method") {
  const Value found = results(kCliquesAndBlocks + kEveryMethod +
                              "tasks: [{use: cluster, algorithm: {sweep: [spectral, k-means]}}]");
  for (const Value& result : found.items()) {
    INFO(result.at("folder").text());
    const bool supervised = result.at("method").text() == "ss-frame";
    CHECK((result.at("metrics").find("saw_classes") != nullptr) == supervised);
    CHECK((supervised || metric(result, "ari") > 0.8));
    CHECK(metric(result, "rand_index_chance") == doctest::Approx(0.5));
  }
}

TEST_CASE_FIXTURE(Experiment, "hundreds of graphs cluster through the iterative eigensolver") {
  // The kernel is block diagonal, so its largest eigenvalue comes three times.
  const Value found = results(R"(
data: {use: paths, graphs: 510, nodes: [3, 9, 15], classes: [a, b, c]}
methods: {d: spy-distance, k: spy-kernel}
tasks: [{use: cluster, starts: 2, algorithm: {sweep: [spectral, k-means]}}])");
  for (const Value& result : found.items()) {
    INFO(result.at("folder").text());
    CHECK(metric(result, "ari") == doctest::Approx(1));
  }
}

TEST_CASE_FIXTURE(Experiment, "clustering needs a sensible number of clusters, and no classes") {
  const std::string method = "methods: {m: spy-distance}\n";
  const Value found = metrics("data: {use: paths, classes: '-'}\n" + method + "tasks: [cluster]");
  CHECK(found.find("ari") == nullptr);
  CHECK(found.at("cluster_sizes").brief() == "[12, 12, 0, 0, 0, 0, 0, 0]");
  CHECK_CONTAINS(error("data: {use: paths, classes: a}\n" + method + "tasks: [cluster]"),
                 "set 'clusters'");
  CHECK_CONTAINS(error("data: paths\n" + method + "tasks: [{use: cluster, clusters: 25}]"),
                 "24 graphs cannot fill 25 clusters");
  CHECK_CONTAINS(error("data: paths\n" + method + "tasks: [cluster-nodes]"),
                 "a distance embeds no nodes");
  write("kernel.yaml", "{data: sbm, methods: {m: wl}, tasks: [cluster-nodes]}");
  CHECK_CONTAINS(shell("gromlet check kernel.yaml").error, "this kernel embeds no nodes");
}

TEST_CASE_FIXTURE(Experiment, "nodes cluster by the atom nodes that they are coupled to") {
  const Value found = results(R"(
data: {use: sbm, graphs: 6, nodes: 9, blocks: 3, block_labels: true}
methods: {m: {use: frame, atoms: 1, atom_size: 3, iterations: 2, rounds: 2}}
tasks: [{use: cluster-nodes, algorithm: {sweep: [spectral, k-means]}}])");
  for (const Value& result : found.items()) {
    CHECK(metric(result, "nmi") == doctest::Approx(1));
  }
  CHECK_CONTAINS(messages(), "the scores are too high");
  CHECK(records("out/m/0/node_clusters.csv", {"graph", "node", "cluster"}).size() == 54);
}

TEST_CASE_FIXTURE(Experiment, "nodes cluster by a kernel's node embeddings") {
  const Value found = metrics(R"(
data: {use: sbm, graphs: 4, nodes: 9, blocks: 3, within: 1, between: 0, block_labels: true}
methods: {m: {use: mlg, radii: [1]}}
tasks: [cluster-nodes])");
  CHECK(found.at("ari").real() == doctest::Approx(1));
}

TEST_CASE_FIXTURE(Experiment, "neighbours are the smallest entries of the distance matrix") {
  results(R"(
data: {use: erdos-renyi, graphs: 8, nodes: [5, 9], probability: 0.4}
methods: {m: fgw}
tasks: [matrix, {use: neighbors, count: 3}])");
  const Matrix distances = read_npy(path("out/m/matrix.npy"));
  const auto rows = records("out/m/neighbors.csv", {"graph", "rank", "neighbor", "distance"});
  REQUIRE(rows.size() == 24);
  for (const Record& row : rows) {
    const Index graph = std::stoi(row.at("graph")) - 1;
    std::vector<double> sorted(distances.row(graph).begin(), distances.row(graph).end());
    std::ranges::sort(sorted);
    CHECK(parse_real(row.at("distance")) == sorted[std::stoi(row.at("rank"))]);
    CHECK(parse_real(row.at("distance")) == distances(graph, std::stoi(row.at("neighbor")) - 1));
    CHECK(row.at("neighbor") != row.at("graph"));
  }
}

TEST_CASE_FIXTURE(Experiment, "lower bounds spare solves, and lose no neighbour") {
  const Value found = results(R"(
data: {use: sbm, graphs: 40, nodes: [5, 12], blocks: [1, 2, 3], block_labels: true}
methods: {m: fgw}
tasks: [matrix, {use: neighbors, count: 2}])");
  CHECK(found.items()[1].at("metrics").at("pairs_compared").real() < 0.5);
  Matrix distances = read_npy(path("out/m/matrix.npy"));
  const auto rows = records("out/m/neighbors.csv", {"graph", "neighbor"});
  REQUIRE(std::ssize(rows) == 2 * distances.rows());
  for (const Record& row : rows) {
    const Index graph = std::stoi(row.at("graph")) - 1;
    distances(graph, graph) = INFINITY;
    const auto nearest = std::ranges::min_element(distances.row(graph));
    CHECK(std::stoi(row.at("neighbor")) - 1 == nearest - distances.row(graph).begin());
    *nearest = INFINITY;
  }
}

TEST_CASE_FIXTURE(Experiment, "neighbours under embeddings and kernels are Euclidean") {
  results(kCliquesAndBlocks + R"(
methods: {f: {use: frame, embedding: distances, iterations: 1}, k: {use: wl, normalize: false}}
tasks: [fit, {use: neighbors, count: 2}])");
  const Matrix points = read_npy(path("out/f/graph_embeddings.npy"));
  const Matrix kernel = read_npy(path("out/k/matrix.npy"));
  for (const std::string method : {"f", "k"}) {
    const auto rows =
        records("out/" + method + "/neighbors.csv", {"graph", "neighbor", "distance"});
    CHECK(rows.size() == 72);
    for (const Record& row : rows) {
      const Index a = std::stoi(row.at("graph")) - 1;
      const Index b = std::stoi(row.at("neighbor")) - 1;
      CHECK(std::stod(row.at("distance")) ==
            doctest::Approx(
                method == "f" ? std::hypot(points(a, 0) - points(b, 0), points(a, 1) - points(b, 1))
                              : std::sqrt(kernel(a, a) + kernel(b, b) - 2 * kernel(a, b))));
    }
  }
}

TEST_CASE_FIXTURE(Experiment, "hidden links are found in block models, whatever the structure") {
  const Value found = results(R"(
data: {use: sbm, graphs: 8, nodes: 12, blocks: 2, within: 0.95, between: 0.02}
methods:
  m:
    {use: frame, atom_size: 2, iterations: 3, rounds: 2,
     distance: {alpha: 1, structure: {sweep: [adjacency, shortest-path]}}}
tasks: [predict-links])");
  for (const Value& result : found.items()) {
    CHECK(metric(result, "auc") > 0.85);
    CHECK(metric(result, "auc_common_neighbors") > 0.85);
  }
}

TEST_CASE_FIXTURE(Experiment, "hidden links cannot be found where edges are independent") {
  // Atoms as large as the graphs could copy them, so any sight of a hidden edge would show.
  const Value found = metrics(R"(
data: {use: erdos-renyi, graphs: 12, nodes: 10, probability: 0.5}
methods: {m: {use: frame, atoms: 12, atom_size: 10, iterations: 1, rounds: 1, distance: {solver: {starts: 1}}}}
tasks: [{use: predict-links, hide: 0.4}])");
  CHECK(std::abs(found.at("auc").real() - 0.5) < 0.12);
  CHECK(std::abs(found.at("auc_common_neighbors").real() - 0.5) < 0.12);
  CHECK_CONTAINS(error("data: {use: paths, nodes: 2}\nmethods: {m: frame}\ntasks: [predict-links]"),
                 "no graph can be tested");
}

}  // namespace
}  // namespace gromlet::testing
