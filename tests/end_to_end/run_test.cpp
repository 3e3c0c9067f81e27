#include <doctest/doctest.h>

#include <cmath>
#include <filesystem>
#include <gromlet/text.hpp>

#include "support/files.hpp"
#include "support/graphs.hpp"
#include "support/skip.hpp"

namespace gromlet::testing {
namespace {

/// A labelled path, a triangle with a tail, and a star; nodes 1-3, 4-7 and 8-11.
void write_small_set(const Sandbox& sandbox, const std::string& folder = "set") {
  sandbox.write(folder + "/S_A.txt", "1,2\n2,3\n4,5\n5,6\n4,6\n6,7\n8,9\n8,10\n8,11\n");
  sandbox.write(folder + "/S_graph_indicator.txt", "1\n1\n1\n2\n2\n2\n2\n3\n3\n3\n3\n");
  sandbox.write(folder + "/S_graph_labels.txt", "-1\n1\n-1\n");
  sandbox.write(folder + "/S_node_labels.txt", "C\nN\nC\nC\nC\nO\nN\nN\nC\nC\nC\n");
  sandbox.write(folder + "/S_node_attributes.txt", "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n");
}

constexpr const char* kSmallFit = "{data: {path: set}, methods: {m: frame}, tasks: [fit]}";

TEST_CASE("the shortest pipeline writes a run folder, and apply repeats it exactly") {
  const Sandbox sandbox;
  write_small_set(sandbox);
  const Value result = sandbox.run(kSmallFit).items().at(0);
  CHECK(result.at("parameters").at("features").brief() ==
        "['attributes', 'standardize', 'labels']");
  CHECK(result.at("parameters").at("atoms").integer() == 2);
  CHECK(result.at("parameters").at("generation").at("sigma").real() > 0);
  CHECK(sandbox.read("out/m/trace.csv")
            .starts_with("iteration,log_likelihood,objective,posterior_change\n0,"));
  const Matrix nodes = read_npy(sandbox.path("out/m/node_embeddings.npy"));
  CHECK(nodes.columns() == 10);
  const double third = 1.0 / 3;
  CHECK(largest_difference(row_sums(nodes), {{third, third, third, .25, .25, .25, .25, .25, .25,
                                              .25, .25}}) < 1e-12);

  REQUIRE(sandbox.shell("gromlet apply out/m/model.npz set --out new --csv").status == 0);
  REQUIRE(sandbox.shell("gromlet run out/pipeline.yaml --out again").status == 0);
  for (const std::string file : {"graph_embeddings.npy", "node_embeddings.npy"}) {
    CHECK(sandbox.read("new/" + file) == sandbox.read("out/m/" + file));
  }
  CHECK_CONTAINS(sandbox.read("new/node_embeddings.csv"), "\n3,11,");
  CHECK(sandbox.read("again/m/model.npz") == sandbox.read("out/m/model.npz"));
  CHECK(sandbox.read("again/pipeline.yaml") == sandbox.read("out/pipeline.yaml"));
}

// Never write these files again: they stand for the models that users have saved.
TEST_CASE("models of format 1 open, and give what they gave when they were saved") {
  const Sandbox sandbox;
  write_small_set(sandbox);
  for (const auto& each :
       {std::pair("ss-frame", "out/graph_embeddings.npy"), std::pair("mlg", "out/matrix.npy")}) {
    const std::string stem = source_path("tests/data/format-1/") + each.first;
    const Outcome outcome =
        sandbox.shell("gromlet apply '" + stem + ".npz' set --out out --overwrite");
    REQUIRE_MESSAGE(outcome.status == 0, outcome.error);
    CHECK(largest_difference(read_npy(sandbox.path(each.second)), read_npy(stem + ".npy")) < 1e-8);
  }
}

TEST_CASE("NumPy opens a model without pickle" * doctest::test_suite("needs NumPy")) {
  const Sandbox sandbox;
  write_small_set(sandbox);
  sandbox.run(kSmallFit);
  if (sandbox.shell("/usr/bin/python3 -c 'import numpy'").status != 0) {
    skip("the system's Python has no NumPy");
    return;
  }
  CHECK(sandbox
            .shell(R"(/usr/bin/python3 -c '
import json, numpy
model = dict(numpy.load("out/m/model.npz"))
manifest = json.loads(model["manifest"].item())
print(manifest["format"], manifest["method"]["use"], model["atoms/1/features"].shape,
      numpy.load("out/m/graph_embeddings.npy").sum().round(9))')")
            .out == "1 frame (5, 4) 3.0\n");
}

TEST_CASE("a model takes new labels, and refuses other columns and damage") {
  const Sandbox sandbox;
  write_small_set(sandbox);
  sandbox.run(kSmallFit);
  write_small_set(sandbox, "other");
  sandbox.write("other/S_node_labels.txt", "C\nN\nC\nC\nC\nO\nN\nS\nP\nC\nC\n");
  REQUIRE(sandbox.shell("gromlet apply out/m/model.npz other --out new").status == 0);
  CHECK(largest_difference(read_npy(sandbox.path("new/graph_embeddings.npy")).row(1),
                           read_npy(sandbox.path("out/m/graph_embeddings.npy")).row(1)) == 0);

  const Outcome other = sandbox.shell(
      "rm other/S_node_attributes.txt; gromlet apply out/m/model.npz other --out bad");
  CHECK(other.status == 2);
  CHECK_CONTAINS(other.error, "has 0 attributes per node, but the model was fitted on 1");
  const std::string model = sandbox.read("out/m/model.npz");
  for (const std::string& damaged :
       {model.substr(0, model.size() / 2), std::string(model).replace(300, 4, "oops")}) {
    sandbox.write("damaged.npz", damaged);
    const Outcome outcome = sandbox.shell("gromlet apply damaged.npz set --out bad");
    CHECK(outcome.status == 2);
    CHECK_CONTAINS(outcome.error, "damaged.npz: ");
  }
  CHECK_FALSE(exists(sandbox.path("bad/graph_embeddings.npy")));
}

TEST_CASE("an earlier run is never overwritten unasked") {
  const Sandbox sandbox;
  write_small_set(sandbox);
  sandbox.run(kSmallFit);
  sandbox.write("out/notes.txt", "mine");
  const Outcome refused = sandbox.shell("gromlet run pipeline.yaml --out out");
  CHECK(refused.status == 2);
  CHECK_CONTAINS(refused.error, "--overwrite");
  CHECK(sandbox.shell("gromlet apply out/m/model.npz set --out out/m").status == 2);

  sandbox.run("{data: {path: set}, methods: {d: fgw}, tasks: [matrix]}", "out", "--overwrite");
  CHECK_FALSE(exists(sandbox.path("out/m")));
  CHECK(sandbox.read("out/notes.txt") == "mine");
  CHECK_CONTAINS(sandbox.shell("gromlet run pipeline.yaml && gromlet run pipeline.yaml").out,
                 "runs/pipeline-2");
}

TEST_CASE("paths are relative to the pipeline, or to the working folder under --set") {
  const Sandbox sandbox;
  write_small_set(sandbox, "my data/set");
  sandbox.write("my data/p.yaml", kSmallFit);
  CHECK(sandbox.shell("gromlet run 'my data/p.yaml'").status == 0);
  CHECK(sandbox.shell("gromlet run 'my data/p.yaml' --set data.path=set").status == 2);
  CHECK(sandbox.shell("gromlet run 'my data/p.yaml' --set 'data.path=my data/set'").status == 0);
  CHECK(sandbox.shell("GROMLET_DATA='my data' gromlet run 'my data/p.yaml' --set data.name=set")
            .status == 0);
}

TEST_CASE("pipeline.yaml runs again with swept paths, and with a method named model") {
  const Sandbox sandbox;
  write_small_set(sandbox);
  sandbox.run("{data: {path: {sweep: [set, ./set]}}, methods: {model: fgw}, tasks: [matrix]}");
  const Outcome again = sandbox.shell("gromlet run out/pipeline.yaml --out again");
  REQUIRE_MESSAGE(again.status == 0, again.error);
  CHECK(sandbox.read("again/model/1/matrix.npy") == sandbox.read("out/model/1/matrix.npy"));
}

TEST_CASE("a sweep swaps the transport solver, and gives each point a folder") {
  const Sandbox sandbox;
  const Value results = sandbox.run(R"(
data: {use: sbm, graphs: 8}
methods: {d: {use: fgw, solver: {transport: {sweep: [network-simplex, ipot]}}}}
tasks: [matrix])");
  REQUIRE(results.items().size() == 2);
  CHECK(results.items()[1].at("folder").text() == "d/1");
  CHECK(results.items()[1].at("parameters").at("solver").at("transport").at("use").text() ==
        "ipot");
  const Matrix exact = read_npy(sandbox.path("out/d/0/matrix.npy"));
  CHECK(exact == exact.transposed());
  CHECK(exact(3, 3) == 0);
  const double apart = largest_difference(exact, read_npy(sandbox.path("out/d/1/matrix.npy")));
  CHECK(apart > 0);
  CHECK(apart < 0.05);

  REQUIRE(sandbox.shell("gromlet run out/pipeline.yaml --out again --threads 1").status == 0);
  CHECK(sandbox.read("again/d/1/matrix.npy") == sandbox.read("out/d/1/matrix.npy"));
}

TEST_CASE("couple writes the correspondence of the chosen pairs, with the nodes' own ids") {
  const Sandbox sandbox;
  write_small_set(sandbox);
  const Value results = sandbox.run(R"(
{data: {path: set}, features: [labels], methods: {d: fgw}, tasks: [{use: couple, pairs: [[1, 3]]}, matrix]})");
  const Matrix coupling = read_npy(sandbox.path("out/d/coupling_0.npy"));
  CHECK(marginal_error(coupling, std::vector(3, 1.0 / 3), std::vector(4, 0.25)) < 1e-12);
  CHECK_CONTAINS(sandbox.read("out/d/couplings.csv"), "\n1,3,2,8,0.25,0.75");  // The two centres.
  CHECK(results.items()[0].at("metrics").at("mean").real() ==
        read_npy(sandbox.path("out/d/matrix.npy"))(0, 2));
  CHECK_CONTAINS(sandbox.shell("gromlet run pipeline.yaml --set 'tasks.0.pairs=[[1, 9]]'").error,
                 "no graph has the id '9'");
}

TEST_CASE("subgraph embeddings follow from the node rows") {
  const Sandbox sandbox;
  write_small_set(sandbox);
  sandbox.write("parts.csv", "Subgraph,Graph,Node\nall,1,1\nhub,3,8\nall,1,2\nall,1,3\n");
  sandbox.run(
      "{data: {path: set}, methods: {m: frame}, tasks: [{use: fit, subgraphs: parts.csv}]}");
  const Matrix per_atom = read_npy(sandbox.path("out/m/subgraph_embeddings.npy"));
  CHECK(largest_difference(per_atom.row(0),
                           read_npy(sandbox.path("out/m/graph_embeddings.npy")).row(0)) < 1e-12);
  CHECK(row_sums(per_atom)[1] == doctest::Approx(0.25));

  REQUIRE(
      sandbox.shell("gromlet run pipeline.yaml --out nodes --set tasks.0.subgraph_embedding=nodes")
          .status == 0);
  CHECK(largest_difference(read_npy(sandbox.path("nodes/m/subgraph_embeddings.npy")).row(1),
                           read_npy(sandbox.path("out/m/node_embeddings.npy")).row(7)) == 0);
  sandbox.write("parts.csv", "subgraph,graph,node\na,1,1\n,1,2\n");
  CHECK_CONTAINS(sandbox.shell("gromlet run pipeline.yaml").error,
                 "parts.csv:3: the subgraph's id");
  sandbox.write("parts.csv", "subgraph,graph,node\na,3,1\n");
  CHECK_CONTAINS(sandbox.shell("gromlet run pipeline.yaml").error,
                 "parts.csv:2: graph '3' has no node '1'");
}

TEST_CASE("the other embeddings are centred distances and node rows that sum to 1") {
  const Sandbox sandbox;
  write_small_set(sandbox);
  sandbox.run(kSmallFit, "out",
              "--set methods.m.embedding=distances --set methods.m.normalize_nodes=true");
  const Matrix graphs = read_npy(sandbox.path("out/m/graph_embeddings.npy"));
  CHECK(largest_difference(row_sums(graphs), std::vector(3, 0.0)) < 1e-12);
  CHECK(std::abs(graphs(0, 0)) > 1e-3);
  CHECK(largest_difference(row_sums(read_npy(sandbox.path("out/m/node_embeddings.npy"))),
                           std::vector(11, 1.0)) < 1e-12);
}

TEST_CASE("every example pipeline has no mistakes") {
  const Sandbox sandbox;
  int checked = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("configs"))) {
    if (entry.path().extension() == ".yaml") {
      const Outcome outcome = sandbox.shell("gromlet check '" + entry.path().string() + "'");
      CHECK_MESSAGE(outcome.status == 0, outcome.error);
      ++checked;
    }
  }
  CHECK(checked > 0);
}

}  // namespace
}  // namespace gromlet::testing
