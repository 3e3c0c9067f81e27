#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/files.hpp"

namespace gromlet::testing {
namespace {

/// Open MPI keeps memory until the end, refuses root, and wants a core for each rank.
std::string on_ranks(int ranks, const std::string& options) {
  return fmt::format(
      "ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 timeout 200 {} --allow-run-as-root "
      "--oversubscribe --bind-to none --mca pml ob1 --mca btl self,vader "
      "--mca odls_base_sigkill_timeout 0 -n {} gromlet run pipeline.yaml --set executor=mpi {}",
      GROMLET_MPIEXEC, ranks, options);
}

/// All that differs between two run folders, but for the times and the executor's name.
std::string differences(const Sandbox& sandbox, const std::string& one, const std::string& other) {
  const Outcome outcome = sandbox.shell(
      fmt::format("diff -r {0} {1} -I '\"seconds\"' -I '^executor' -x report.html", one, other));
  return outcome.out + outcome.error;
}

TEST_CASE("two and three ranks write the bytes that one process writes") {
  const Sandbox sandbox;
  sandbox.run(R"(
data: {use: sbm, graphs: 36, nodes: [5, 9], blocks: [1, 2]}
methods:
  distance: fgw
  atoms: {use: frame, iterations: 2, rounds: 2, generation: gaussian}
  online: {use: online-frame, batch_size: 20, passes: 1}
  kernel: {use: mlg, landmarks: 8, rank: 3}
  swept: {use: distance-kernel, scale: {sweep: [1, 2, 3, 4, 5]}}
tasks:
  - {use: matrix, csv: true, methods: [distance, kernel, swept]}
  - {use: fit, methods: [atoms, online, kernel]}
  - {use: classify, folds: 4, methods: [distance, atoms, swept]}
  - {use: cluster, methods: [distance, atoms]}
  - {use: neighbors, methods: [distance, atoms, kernel]}
  - {use: barycenter, iterations: 2, restarts: 1, methods: [distance]})",
              "one");
  for (const int ranks : {2, 3}) {
    const Outcome outcome =
        sandbox.shell(on_ranks(ranks, fmt::format("--out {} --threads {}", ranks, 4 - ranks)));
    REQUIRE_MESSAGE(outcome.status == 0, outcome.error);
    CHECK(differences(sandbox, "one", std::to_string(ranks)) == "");
    CHECK(outcome.out.find("Results are in") == outcome.out.rfind("Results are in"));
  }
}

TEST_CASE("ranks that keep only their share of a stream train the same dictionaries") {
  const Sandbox sandbox;
  sandbox.run(R"(
data: {use: sbm, graphs: 300, nodes: [4, 6], blocks: [1, 2], stream: true}
methods:
  plain: {use: frame, iterations: 1, rounds: 1, atom_size: 2}
  supervised: {use: ss-frame, iterations: 1, rounds: 1, atom_size: 2, labeled: 0.2}
tasks: [fit])",
              "one");
  const Outcome outcome = sandbox.shell(on_ranks(3, "--out three"));
  REQUIRE_MESSAGE(outcome.status == 0, outcome.error);
  CHECK(differences(sandbox, "one", "three") == "");
}

struct MortalRun : Sandbox {
  MortalRun() {
    write("pipeline.yaml",
          fmt::format("{{plugins: ['{}'], data: {{use: erdos-renyi, graphs: 16, nodes: [3, 30]}}, "
                      "methods: {{m: mortal}}, tasks: [matrix]}}",
                      build_path("tests/plugins/mortal")));
  }
  std::size_t work_done() const { return shell("cat work-*; rm work-*").out.size(); }
};

constexpr std::size_t kPairs = 16 * 17 / 2;

TEST_CASE_FIXTURE(MortalRun, "ranks share the solves, and any rank's warning is shown once") {
  const Outcome outcome = shell(on_ranks(2, "--quiet"));
  CHECK(outcome.error == "warning: a word from afar\n");
  CHECK(read("work-0").size() > 0);
  CHECK(work_done() == kPairs);
  CHECK(shell("ls runs").out == "pipeline\n");
}

TEST_CASE_FIXTURE(MortalRun, "a rank's error ends the job with its message and status") {
  const Outcome outcome = shell("FATE=refuse " + on_ranks(3, ""));
  CHECK(outcome.status == 2);
  CHECK_CONTAINS(outcome.error, "rank 1: matrix on the method 'm' (mortal): not this graph");
}

TEST_CASE_FIXTURE(MortalRun, "after a rank dies, any number of ranks go on from the tiles done") {
  REQUIRE(shell("gromlet run pipeline.yaml --out whole").status == 0);
  CHECK(shell("FATE=kill " + on_ranks(2, "--out three")).status == 128 + 9);
  REQUIRE(shell("cp -r three one; rm work-*").status == 0);
  for (const std::string& resume :
       {on_ranks(3, "--out three"), std::string("gromlet run pipeline.yaml --out one")}) {
    CHECK(shell(resume + " --resume").status == 0);
    CHECK(work_done() < kPairs - 19);
  }
  CHECK(differences(*this, "whole", "three") == "");
  CHECK(differences(*this, "whole", "one") == "");
}

TEST_CASE_FIXTURE(MortalRun, "ranks use the vector instructions that all of them have") {
  const std::string options = "--set methods.m=fgw --out ";
  REQUIRE(shell("FATE=age OMPI_COMM_WORLD_RANK=1 gromlet run pipeline.yaml " + options + "old")
              .status == 0);
  REQUIRE(shell("FATE=age " + on_ranks(2, options + "mixed")).status == 0);
  CHECK(differences(*this, "old", "mixed") == "");
}

TEST_CASE_FIXTURE(MortalRun, "EM that two ranks have checkpointed ends the same on three") {
  const std::string options =
      "--set tasks=[fit] --set 'methods.m={use: frame, atoms: 2, iterations: 40, rounds: 1, "
      "tolerance: 0, generation: {use: mortal-rbf, sigma: 1}}' ";
  REQUIRE(shell("gromlet run pipeline.yaml --out whole " + options).status == 0);
  const std::size_t unbroken = work_done();
  CHECK(shell("FATE=kill " + on_ranks(2, options + "--out out") + "; echo $?; rm work-*").out ==
        "137\n");
  const Outcome outcome = shell(on_ranks(3, options + "--out out --resume"));
  REQUIRE_MESSAGE(outcome.status == 0, outcome.error);
  CHECK(work_done() < unbroken);
  CHECK(differences(*this, "whole", "out") == "");
}

}  // namespace
}  // namespace gromlet::testing
