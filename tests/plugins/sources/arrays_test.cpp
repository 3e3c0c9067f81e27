// Matrices and clouds of points.

#include <gromlet/graph_details.hpp>
#include <gromlet/random.hpp>
#include <gromlet/text.hpp>

#include "core/npy_header.hpp"
#include "io/zip.hpp"
#include "plugins/sources/reading.hpp"

namespace gromlet::testing {
namespace {

constexpr const char* kCorrelations =
    "1 0.9 -0.6 0.1\n0.9 1 0.2 0.3\n-0.6 0.2 1 0.4\n0.1 0.3 0.4 1\n";

std::string edges_of(const Reading& reading) {
  const std::string text = reading.text();
  return text.substr(text.rfind('|') + 2);
}

std::string npy_of(const std::vector<Index>& shape, const std::vector<double>& values) {
  return npy_header(shape).append(bytes_of(values));
}

TEST_CASE("correlations lose their diagonal, and can be thinned") {
  const auto edges = [](const std::string& settings) {
    return edges_of(read_file("c.txt", kCorrelations, settings));
  };
  CHECK(edges("") == "0-1:0.9 0-2:-0.6 0-3:0.1 1-2:0.2 1-3:0.3 2-3:0.4");
  CHECK(edges("threshold: 0.4") == "0-1:0.9 2-3:0.4");
  CHECK(edges("threshold: 0.5, magnitudes: true") == "0-1:0.9 0-2:0.6");
  CHECK(edges("strongest: 1") == "0-1:0.9 2-3:0.4");
  CHECK_CONTAINS(read_file("c.txt", kCorrelations).warnings, "1 edge with a negative weight");
  CHECK(read_file("c.txt", kCorrelations, "magnitudes: true").warnings.empty());
}

TEST_CASE("an asymmetric matrix has arcs from its rows") {
  const std::string text = "0 2 0 0\n0 0 3 0\n0 0 0 0\n1 0 0 0\n";
  CHECK_CONTAINS(read_file("a.txt", text, "use: matrix").warnings, "directed: true");
  const Graph graph = read_file("a.txt", text, "use: matrix, directed: true").graphs.at(0);
  const std::vector<Edge> arcs = graph.edge_table().edges;
  REQUIRE(arcs.size() == 3);
  CHECK((arcs[2].from == 3 && arcs[2].to == 0));
}

TEST_CASE("arrays are read alone, stacked either way, and with their classes") {
  const std::vector<double> path = {0, 2, 0, 2, 0, 3, 0, 3, 0};
  std::vector<double> first;
  std::vector<double> last;
  for (const double value : path) {
    first.push_back(value);
    last.insert(last.end(), {value, 2 * value});
  }
  for (const double value : path) {
    first.push_back(2 * value);
  }
  const std::string both = "1 | 0 1 2 | 0-1:2 1-2:3\n2 | 0 1 2 | 0-1:4 1-2:6";
  CHECK(read_file("a.npy", npy_of({3, 3}, path)).text() == "a | 0 1 2 | 0-1:2 1-2:3");
  CHECK(read_file("a.npy", npy_of({2, 3, 3}, first)).text() == both);
  CHECK(read_file("a.npy", npy_of({3, 3, 2}, last)).text() == both);
  const Reading packed = read_file(
      "a.npz", to_zip({{"x.npy", npy_of({2, 3, 3}, first)}, {"labels.npy", npy_of({2}, {7, 8})}}));
  CHECK(packed.text() == replaced(replaced(both, "1 | 0 1", "1=7 | 0 1"), "\n2", "\n2=8"));
  CHECK_CONTAINS(refusal({{"a.npy", npy_of({3, 3}, path).substr(0, 150)}}, "a.npy"), "a.npy");
}

TEST_CASE("Matrix Market counts from 1, and gives half of a symmetric matrix") {
  const std::string head = "%%MatrixMarket matrix coordinate real symmetric\n% made\n4 4 2\n";
  CHECK(read_file("m", head + "2 1 1.5\n3 2 2\n").text() == "m | 0 1 2 3 | 0-1:1.5 1-2:2");
  CHECK_CONTAINS(refusal({{"m", head + "2 1 1.5\n5 2 2\n"}}, "m"), "m:5");
}

TEST_CASE("CAJAL's rows are the upper triangles of distance matrices") {
  const Reading reading = read_file("icdm.csv", "cell_id,0,1,2\nn1,3,4,5\nn2,1,1,2\n");
  REQUIRE(reading.graphs.size() == 2);
  CHECK(reading.graphs[0].id == "n1");
  CHECK(reading.graphs[0].details->structure(2, 1) == 5);
}

TEST_CASE("a folder of matrices is joined with its table of subjects") {
  const std::string matrix = "0,1,2,0\n1,0,0,0\n2,0,0,1\n0,0,1,0\n";
  const Reading reading = read_files({
      {"sub-01_atlas.csv", matrix},
      {"sub-02_atlas.csv", matrix},
      {"participants.tsv",
       "participant_id\tgroup\tscore\nsub-02\till\t2.5\nsub-01\twell\tn/a\nsub-03\till\t1.5\n"},
  });
  REQUIRE(reading.graphs.size() == 2);
  CHECK(reading.graphs[0].graph_class == "well");
  CHECK(reading.graphs[1].graph_class == "ill");
  CHECK_CONTAINS(reading.warnings, "participants.tsv:4: no graph goes with this row");
}

TEST_CASE("points are joined to their nearest, or within a radius") {
  const std::string line = "x,y\n0,0\n1,0\n3,0\n7,0\n";
  CHECK(edges_of(read_file("p.csv", line, "neighbors: 1")) == "0-1 1-2 2-3");
  CHECK(edges_of(read_file("p.csv", line, "radius: 3")) == "0-1 0-2 1-2");
  CHECK(read_file("w.xyz", "2\nwater\nO 0 0 0\nH 0 0 1\n").text() == "water | 0:O 1:H | 0-1");
  CHECK_CONTAINS(refusal({{"p.csv", "x,y\n0,0\n1,\n"}}, "p.csv"), "p.csv:3");
  CHECK_CONTAINS(refusal({{"p.csv", "x,y,z\nn/a,0,1\n1,2,3\n2,0,1\n"}}, "p.csv"), "p.csv:2");
}

TEST_CASE("fgw sees the distances of points, however the cloud is turned") {
  Random random(3);
  std::string table = "cloud,x,y\n";
  for (int point = 0; point < 12; ++point) {
    const double x = random.uniform();
    const double y = random.uniform();
    const auto add = [&](const char* cloud, double first, double second) {
      table += cloud + ("," + format_real(first)) + "," + format_real(second) + "\n";
    };
    add("plain", x, y);
    add("turned", 0.6 * x - 0.8 * y + 5, 0.8 * x + 0.6 * y);
    add("stretched", 3 * x, y);
  }
  const Sandbox sandbox;
  sandbox.write("p.csv", table);
  sandbox.run("data: {path: p.csv}\nmethods: {d: fgw}\ntasks: [matrix]\n");
  const Matrix distances = read_npy(sandbox.path("out/d/matrix.npy"));
  CHECK(distances(0, 1) < 1e-12);
  CHECK(distances(0, 2) > 0.05);
}

}  // namespace
}  // namespace gromlet::testing
