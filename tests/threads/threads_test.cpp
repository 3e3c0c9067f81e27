// Work on several threads at once. ThreadSanitizer watches these for races.

#include <doctest/doctest.h>

#include "support/files.hpp"

namespace gromlet::testing {
namespace {

void check_threads_agree(const std::string& methods_and_tasks) {
  const Sandbox sandbox;
  const std::string pipeline =
      "data: {use: sbm, graphs: 48, nodes: [5, 9], blocks: [1, 2], block_labels: true}\n" +
      methods_and_tasks;
  sandbox.run(pipeline, "one", "--threads 1");
  sandbox.run(pipeline, "four", "--threads 4");
  CHECK(sandbox.shell("diff -r one four -I '\"seconds\"' -x report.html").out == "");
}

TEST_CASE("distances and their solvers") {
  check_threads_agree(R"(
methods:
  plain: {use: fgw, solver: {starts: 3}}
  powers: {use: fgw, q: 1, structure: shortest-path}
  smooth: {use: fgw, solver: {use: entropic, iterations: 2}}
  relaxed: semi-relaxed-fgw
tasks:
  - matrix
  - {use: neighbors, methods: [plain]}
  - {use: classify, folds: 3, methods: [plain]}
  - {use: cluster, methods: [plain]}
  - {use: barycenter, iterations: 2, methods: [plain]})");
}

TEST_CASE("annealing, on graphs whose rows are shared out") {
  const Sandbox sandbox;
  const std::string pipeline =
      "{data: {use: erdos-renyi, graphs: 2, nodes: [135, 150], probability: 0.04}, "
      "methods: {m: {use: fgw, solver: {use: annealed, annealing: 12}}}, "
      "tasks: [couple, {use: align, starts: 1}]}";
  sandbox.run(pipeline, "one", "--threads 1");
  sandbox.run(pipeline, "four", "--threads 4");
  CHECK(sandbox.shell("diff -r one four -I '\"seconds\"' -x report.html").out == "");
}

TEST_CASE("dictionaries") {
  check_threads_agree(R"(
methods:
  plain: {use: frame, iterations: 2, rounds: 2, regularizer: redundancy}
  supervised: {use: ss-frame, iterations: 2, rounds: 2, generation: gaussian}
  online: {use: online-frame, batch_size: 24, passes: 1}
tasks:
  - fit
  - {use: classify, folds: 3, inner_folds: 2}
  - {use: reconstruct, methods: [plain]}
  - {use: predict-links, methods: [plain]}
  - {use: cluster-nodes, methods: [plain]})");
}

TEST_CASE("kernels") {
  check_threads_agree(R"(
methods:
  multiscale: {use: mlg, landmarks: 8, rank: {tune: [2, 3]}}
  exact: {use: mlg-exact, radii: [1]}
  subtrees: wl
  paths: shortest-path
  derived: {use: distance-kernel, repair: true}
tasks: [fit, {use: classify, folds: 3, inner_folds: 2}, neighbors])");
}

TEST_CASE("threads may share a coupling problem") {
  const Sandbox sandbox;
  const Value results = sandbox.run("plugins: ['" + build_path("tests/plugins/sharing") + R"(']
data: {use: sbm, graphs: 2, nodes: [20, 30]}
methods:
  squares: {use: fgw, solver: sharing}
  powers: {use: fgw, solver: sharing, q: 1}
  dense: {use: fgw, solver: sharing, structure: heat}
tasks: [couple])");
  CHECK(results.items().size() == 3);
}

}  // namespace
}  // namespace gromlet::testing
