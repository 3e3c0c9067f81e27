// Kernels through the program.

#include <algorithm>
#include <gromlet/text.hpp>

#include "kernels.hpp"

namespace gromlet::testing {
namespace {

/// A TU set of a path, a triangle and an edge.
void write_three_graphs(const Sandbox& box, const std::string& name, const std::string& labels,
                        const std::string& classes) {
  const std::string prefix = name + "/" + name;
  box.write(prefix + "_A.txt", "1,2\n2,3\n4,5\n5,6\n4,6\n7,8\n");
  box.write(prefix + "_graph_indicator.txt", "10\n10\n10\n20\n20\n20\n30\n30\n");
  box.write(prefix + "_graph_labels.txt", classes);
  if (!labels.empty()) {
    box.write(prefix + "_node_labels.txt", labels);
  }
}

constexpr const char* kElements = "C\nN\nC\nC\nC\nO\nN\nN\n";

TEST_CASE("apply repeats the files of fit, and takes a new label") {
  const Sandbox box;
  write_three_graphs(box, "old", kElements, "-1\n1\n-1\n");
  write_three_graphs(box, "new", "C\nN\nC\nC\nC\nS\nN\nN\n", "-1\n1\n-1\n");
  box.run(
      "{data: {path: old}, features: {use: wl-labels, iterations: 1}, methods: {m: mlg},"
      " tasks: [{use: fit, csv: true}]}");
  REQUIRE(box.shell("gromlet apply out/m/model.npz old --out same --csv").status == 0);
  for (const std::string file : {"matrix.npy", "matrix.csv", "node_embeddings.npy"}) {
    CHECK(box.read("same/" + file) == box.read("out/m/" + file));
  }
  CHECK(box.read("same/matrix.csv").starts_with("graph,10,20,30\n10,1,"));
  CHECK(box.read("same/node_embeddings.csv").starts_with("graph,node,level1_0,level1_1,"));
  CHECK_CONTAINS(box.read("same/node_embeddings.csv"), ",level3_0,");
  CHECK(read_npy(box.path("same/node_embeddings.npy")).rows() == 8);

  REQUIRE(box.shell("gromlet apply out/m/model.npz new --out other").status == 0);
  const Matrix rows = read_npy(box.path("other/matrix.npy"));
  CHECK(rows(0, 0) == 1);
  CHECK(rows(1, 1) < 0.9);
}

TEST_CASE("string, numeric and missing labels all work") {
  const Sandbox box;
  write_three_graphs(box, "text", kElements, "0\n1\n0\n");
  write_three_graphs(box, "numbers", "6\n7\n6\n6\n6\n8\n7\n7\n", "0\n1\n0\n");
  write_three_graphs(box, "none", "", "0\n1\n0\n");
  for (const std::string set : {"text", "numbers", "none"}) {
    box.run("{data: {path: " + set + "}, tasks: [matrix], methods: {flg: flg, mlg: mlg," +
                " exact: mlg-exact, wl: wl, paths: shortest-path}}",
            set + "-out");
  }
  for (const std::string method : {"flg", "mlg", "exact", "wl", "paths"}) {
    const auto matrix = [&](std::string folder) {
      return read_npy(box.path(folder.append("-out/").append(method).append("/matrix.npy")));
    };
    CHECK(largest_difference(matrix("text"), matrix("numbers")) < 1e-9);
    CHECK(matrix("none")(1, 1) == doctest::Approx(1));
    CHECK(matrix("none")(0, 1) < 0.999);
  }
}

TEST_CASE("LIBSVM's precomputed format") {
  const Sandbox box;
  write_three_graphs(box, "signs", kElements, "-1\n1\n-1\n");
  write_three_graphs(box, "words", kElements, "toxic\nsafe\ntoxic\n");
  write_three_graphs(box, "later", kElements, "toxic\ntoxic\nunknown\n");
  const std::string rest =
      "}, methods: {m: {use: wl, iterations: 0, normalize: false}},"
      " tasks: [{libsvm: true, use: ";
  box.run("{data: {path: signs" + rest + "matrix}]}");
  CHECK(box.read("out/m/matrix.libsvm") ==
        "-1 0:1 1:5 2:4 3:2\n1 0:2 1:4 2:5 3:0\n-1 0:3 1:2 2:0 3:4\n");

  box.run("{data: {path: words" + rest + "fit}]}", "named");
  CHECK(box.read("named/m/libsvm_classes.csv") == "number,class\n1,safe\n2,toxic\n");
  const Outcome applied = box.shell("gromlet apply named/m/model.npz later --out rows --libsvm");
  CHECK(box.read("rows/matrix.libsvm") ==
        "2 0:1 1:5 2:4 3:2\n2 0:2 1:4 2:5 3:0\n0 0:3 1:2 2:0 3:4\n");
  CHECK_CONTAINS(applied.error, "gives the class 0");

  box.write("distance.yaml",
            "{data: {path: signs}, methods: {m: fgw}, tasks: [{use: matrix, libsvm: true}]}");
  CHECK_CONTAINS(box.shell("gromlet check distance.yaml").error, "'distance-kernel'");
  box.write("dictionary.yaml",
            "{data: {path: signs}, methods: {m: frame}, tasks: [{use: fit, libsvm: true}]}");
  const Outcome refused = box.shell("gromlet check dictionary.yaml");
  CHECK(refused.status == 2);
  CHECK_CONTAINS(refused.error, "needs a graph kernel");
}

TEST_CASE("the low-rank sweep of configs/mlg-exact.yaml ends at the exact matrix") {
  const Sandbox box;
  REQUIRE(
      box.shell("gromlet run '" + source_path("configs/mlg-exact.yaml") + "' --out out").status ==
      0);
  const Value results = read_json(box.path("out/results.json")).at("results");
  const auto matrix = [&](const Value& result) {
    return read_npy(box.path("out/" + result.at("folder").text() + "/matrix.npy"));
  };
  const Matrix exact = matrix(results.items().front());
  CHECK(largest_difference(exact, matrix(results.items().at(1))) > 1e-6);
  CHECK(largest_difference(exact, matrix(results.items().back())) < 1e-9);
}

TEST_CASE("a matrix of many tiles and batches has its rows in order") {
  const Sandbox box;
  const std::string data = "{use: erdos-renyi, graphs: 1030, nodes: 6}";
  box.run("{data: " + data + ", methods: {m: flg}, tasks: [matrix]}");
  const auto graphs = with_features(read_graphs(data), "degree");
  const Matrix written = read_npy(box.path("out/m/matrix.npy"));
  const FittedKernel fitted("flg", graphs);
  REQUIRE(written.rows() == 1030);
  for (const Index i : {0, 31, 32, 1023, 1024, 1029}) {
    CHECK(std::ranges::equal(written.row(i), fitted.rows({&graphs[i], 1}).values()));
    const std::vector pair = {graphs[i], graphs[600]};
    CHECK(written(i, 600) == doctest::Approx(kernel_matrix("flg", pair)(0, 1)));
  }
}

}  // namespace
}  // namespace gromlet::testing
