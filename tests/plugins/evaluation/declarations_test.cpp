// What components declare of themselves: abilities, scores and the parts of a graph.

#include "experiment.hpp"
#include "support/components.hpp"
#include "support/files.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

TEST_CASE_FIXTURE(Experiment, "a method of a new kind runs under the tasks as they are") {
  Random random(1);
  std::vector<Graph> graphs;
  for (int i = 0; i < 30; ++i) {
    graphs.push_back(random_graph(4 + 20 * (i % 2) + i % 3, {}, random));
    graphs.back().graph_class = std::to_string(i % 2);
  }
  write_graphs("set", graphs);
  const std::string start = "data: set\nmethods: {m: sizes}\ntasks: ";
  const Value found = results(start + "[{use: classify, folds: 3}, cluster, neighbors, fit]");
  CHECK(metric(found.items()[0], "accuracy") == 1);
  CHECK(metric(found.items()[1], "ari") == 1);
  CHECK(metric(found.items()[2], "class_agreement") == 1);
  CHECK_CONTAINS(error(start + "[cluster-nodes]"), "embeds no nodes");
  CHECK_CONTAINS(error(start + "[sample]"), "needs a dictionary");
}

TEST_CASE_FIXTURE(Experiment, "the report takes a task's word for which way is better") {
  const Value found =
      results("data: {use: sbm, graphs: 4}\nmethods: {a: fgw, b: wl}\ntasks: [loss]");
  CHECK(found.items()[0].at("scores").at("loss").at("chance").real() == 50);
  CHECK_CONTAINS(read("out/report.html"), "<b>12.5</b>");
  CHECK_FALSE(contains(read("out/report.html"), "<b>40.5</b>"));
}

TEST_CASE_FIXTURE(Experiment,
                  "a method sees only the parts that it declares, and the user hears of it") {
  write("e.csv", "graph,source,target,label\n1,a,b,x\n1,a,c,y\n2,b,a,x\n2,c,a,x\n");
  const Value found = results(
      "data: {path: e.csv, directed: true}\nfeatures: [{use: wl-labels, edge_labels: true}]\n"
      "methods: {m: sizes, bare: {use: sizes, features: [degree]}}\ntasks: [fit]");
  CHECK_FALSE(found.items()[0].at("metrics").at("sees_details").boolean());
  CHECK_CONTAINS(messages(), "the method 'bare' ignores the data's directions;");
  CHECK_FALSE(contains(messages(), "'m' ignores"));
  CHECK_CONTAINS(read("out/report.html"), "edge labels and directions");
  CHECK_CONTAINS(
      error("data: {use: sbm}\nmethods: {m: {use: wl, edge_labels: true}}\ntasks: [fit]"),
      "the data has no edge labels");
}

TEST_CASE_FIXTURE(Experiment,
                  "a model reads new data with its arcs and edge labels, in any format") {
  write("e.csv", "graph,source,target,tie\n1,a,b,x\n1,a,c,y\n2,b,a,x\n2,c,a,y\n3,a,b,x\n3,a,c,x\n");
  results(
      "data: {path: e.csv, directed: true, edge_labels: tie}\n"
      "methods: {m: {use: wl, edge_labels: true}}\ntasks: [fit]");
  const Matrix fitted = read_npy(path("out/m/matrix.npy"));
  CHECK(std::max(fitted(0, 1), fitted(0, 2)) < 0.9);
  REQUIRE(shell("gromlet convert e.csv --set directed=true --set edge_labels=tie --to tu --out T")
              .status == 0);
  for (const std::string data : {"e.csv", "T"}) {
    CHECK(shell("gromlet apply out/m/model.npz --overwrite --quiet --out new " + data).error == "");
    CHECK(read_npy(path("new/matrix.npy")) == fitted);
  }
  CHECK_CONTAINS(shell("gromlet apply out/m/model.npz T --set directed=false --out other").error,
                 "directions in training, and none here");
}

TEST_CASE_FIXTURE(Experiment, "a source keeps a key that its base class has gained") {
  write("file", "");
  results(
      "data: {use: own-key, path: file, directed: 3}\nmethods: {m: frame}\ntasks: [{use: fit, csv: "
      "true}]");
  CHECK(records("out/m/node_embeddings.csv", {"node"}).size() == 3);
}

}  // namespace
}  // namespace gromlet::testing
