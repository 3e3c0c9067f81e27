#include <doctest/doctest.h>

#include "support/files.hpp"

namespace gromlet::testing {
namespace {

/// Waits until the run in `out` has begun its work.
constexpr const char* kAwaitStart =
    "for i in $(seq 3000); do [ -e out/pipeline.yaml ] && break; sleep 0.02; done\n";

TEST_CASE(
    "a second run cannot enter the folder, and Ctrl-C ends the first with its checkpoint kept") {
  const Sandbox sandbox;
  sandbox.write(
      "p.yaml",
      "{data: sbm, methods: {m: {use: frame, iterations: 1e9, tolerance: 0}}, tasks: [fit]}");
  const Outcome outcome =
      sandbox.shell(std::string("gromlet run p.yaml --out out & first=$!\n") + kAwaitStart +
                    "gromlet run p.yaml --out out --resume; echo $?\n"
                    "kill -INT $first; wait $first; echo $?");
  CHECK(outcome.out == "2\n130\n");
  CHECK_CONTAINS(outcome.error, "another run is writing this folder");
  CHECK_CONTAINS(sandbox.shell("gromlet run p.yaml --out out").error,
                 "holds an unfinished run; pass --resume");
}

TEST_CASE("Ctrl-C leaves a report of the finished jobs, even from code that never looks for it") {
  const Sandbox sandbox;
  sandbox.write("p.yaml", "plugins: ['" + build_path("tests/plugins/unruly") + R"(']
data: {use: sbm, graphs: 4}
methods: {quick: wl, stuck: {use: fgw, solver: {transport: {use: unruly-solver, throws: never}}}}
tasks: [matrix])");
  const Outcome outcome = sandbox.shell(
      "gromlet run p.yaml --out out & run=$!\n"
      "for i in $(seq 3000); do [ -e stuck ] && break; sleep 0.02; done\n"
      "kill -INT $run; wait $run");
  CHECK(outcome.status == 130);
  CHECK_CONTAINS(sandbox.read("out/report.html"), "quick");
}

constexpr const char* kSeveralJobs = R"(
data: {use: sbm, graphs: 40}
methods: {atoms: {use: frame, iterations: 3}, distance: fgw}
tasks:
  - {use: matrix, methods: [distance]}
  - {use: fit, methods: [atoms], subgraphs: parts.csv}
  - {use: classify, folds: 3})";

TEST_CASE("after kill -9 or a full disk, --resume gives what an unbroken run gives") {
  const Sandbox sandbox;
  sandbox.write("parts.csv", "subgraph,graph,node\na,1,0\n");
  const Value unbroken = sandbox.run(kSeveralJobs, "whole");
  for (const std::string& broken :
       {std::string("gromlet run pipeline.yaml --out out & first=$!\n") + kAwaitStart +
            "sleep 0.1; kill -9 $first; wait",
        std::string("(ulimit -f 40; gromlet run pipeline.yaml --out out)")}) {
    const Outcome outcome = sandbox.shell("rm -rf out\n" + broken);
    CHECK(outcome.status == (contains(broken, "ulimit") ? 1 : 0));
    const Value resumed = sandbox.run(kSeveralJobs, "out", "--resume");
    REQUIRE(resumed.items().size() == 4);
    for (std::size_t job = 0; job < 4; ++job) {
      CHECK(resumed.items()[job].at("metrics").brief() ==
            unbroken.items()[job].at("metrics").brief());
    }
    CHECK(sandbox.shell("diff -r whole out -x results.json -x report.html").out.empty());
  }
  CHECK_CONTAINS(sandbox.shell("gromlet run pipeline.yaml --out out --resume").error,
                 "that run had finished");
}

TEST_CASE("--resume refuses other data, another pipeline and a changed file") {
  const Sandbox sandbox;
  sandbox.write("parts.csv", "subgraph,graph,node\na,1,0\n");
  sandbox.write("pipeline.yaml", kSeveralJobs);
  REQUIRE(sandbox.shell("ulimit -f 40; gromlet run pipeline.yaml").status == 1);
  const auto refusal = [&](const std::string& options) {
    const Outcome outcome = sandbox.shell("gromlet run pipeline.yaml --resume " + options);
    CHECK(outcome.status == 2);
    return outcome.error;
  };
  CHECK_CONTAINS(refusal("--set data.within=0.8"), "'data' has changed");
  CHECK_CONTAINS(refusal("--set methods.distance.alpha=1"), "'methods' has changed");
  sandbox.write("parts.csv", "subgraph,graph,node\na,1,1\n");
  CHECK_CONTAINS(refusal(""), "parts.csv has changed");
}

}  // namespace
}  // namespace gromlet::testing
