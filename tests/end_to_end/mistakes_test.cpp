#include <doctest/doctest.h>

#include <algorithm>

#include "support/files.hpp"

namespace gromlet::testing {
namespace {

std::string mistakes_in(const std::string& pipeline, const std::string& options = "") {
  const Sandbox sandbox;
  sandbox.write("p.yaml", pipeline);
  const Outcome outcome = sandbox.shell("gromlet check p.yaml " + options);
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  return outcome.error;
}

TEST_CASE("check lists every mistake at once, in order, with its place") {
  const std::string listed = mistakes_in(R"(sead: 1
data: {path: nowhere}
features: [lables]
methods:
  a:
    use: frame
    atoms: many
    distance: {alhpa: 0.5, q: 0.5, structure: heet}
    generation: ipot
  b: {use: frame, atoms: 3, atom_size: [4, 5]}
  c: fgw
  ../d: fgw
tasks: [{use: fit, methods: [a, b, c]}, {use: matrix, methods: [e]}]
)");
  std::size_t position = 0;
  for (const char* expected : {
           "p.yaml:1:1: a pipeline has no key 'sead'; did you mean 'seed'?",
           "p.yaml:2:14: there is no file or folder ",
           "p.yaml:3:12: there is no feature step named 'lables'; did you mean 'labels'?",
           "p.yaml:7:12: 'atoms' of frame must be a whole number from 1 to 10000, or auto",
           "p.yaml:8:16: fgw has no parameter 'alhpa'; did you mean 'alpha'?",
           "p.yaml:8:31: 'q' of fgw must be a number of at least 1, not 0.5",
           "not 'heet'; did you mean 'heat'?",
           "p.yaml:9:17: the transport solver 'ipot' cannot serve as the generation kernel here",
           "p.yaml:10:40: frame: 'atom_size' lists 2 sizes for 3 atoms",
           "p.yaml:12:3: '../d' cannot name a method's folder",
           "p.yaml:13:65: 'methods' of a task must be one of a, b, c",
       }) {
    INFO(std::string(expected), " in\n", listed);
    position = listed.find(expected, position);
    REQUIRE(position != std::string::npos);
  }
}

TEST_CASE("a task and a method that make no sense together are refused with the reason") {
  const std::string listed =
      mistakes_in("data: sbm\nmethods: {d: fgw, f: frame}\ntasks: [fit, barycenter, sample]");
  CHECK_CONTAINS(
      listed, "p.yaml:3:9: fit cannot run on the method 'd' (fgw): a distance has nothing to fit");
  CHECK_CONTAINS(listed, "barycenter cannot run on the method 'f' (frame)");
  CHECK(std::ranges::count(listed, '\n') == 3);
}

TEST_CASE("missing parts, bad sweeps and bad settings are mistakes") {
  const std::string whole = "{data: sbm, methods: {m: fgw}, tasks: [matrix]}";
  CHECK_CONTAINS(mistakes_in("seed: 1"), "the pipeline has no 'methods'");
  CHECK_CONTAINS(mistakes_in(""), "a pipeline is a map");
  CHECK_CONTAINS(mistakes_in(whole, "--set methods.m.alpha=2"),
                 "--set: 'alpha' of fgw must be a number from 0 to 1, not 2");
  CHECK_CONTAINS(mistakes_in(whole, "--set 'methods.m.alpha={sweep: [0, 3]}'"), "not 3");
  CHECK_CONTAINS(mistakes_in(whole, "--set 'methods.m.alpha={sweep: 1}'"),
                 "expected {sweep: [VALUE, ...]}");
  CHECK_CONTAINS(mistakes_in(whole, "--set tasks.3=fit"), "positions count from 0");
  CHECK_CONTAINS(mistakes_in(whole, "--set seed"), "expected PATH=VALUE");
}

TEST_CASE("a file of no known format is offered the sources that read files") {
  const Sandbox sandbox;
  sandbox.write("sound", {1, 2, 0});
  const std::string error = sandbox.shell("gromlet inspect sound").error;
  CHECK_CONTAINS(error, "name its format with 'use' (edge-table, gexf, gin, ");
  CHECK_FALSE(contains(error, "sbm"));
}

TEST_CASE("output that cannot be written is a failure") {
  const Sandbox sandbox;
  sandbox.write("edges.csv", "source,target\na,b\n");
  for (const std::string command : {"inspect edges.csv --json", "plugins", "--help", "schema"}) {
    const Outcome outcome = sandbox.shell("gromlet " + command + " > /dev/full");
    CHECK_MESSAGE(outcome.status == 1, command);
  }
}

TEST_CASE("the command line explains itself") {
  const Sandbox sandbox;
  CHECK_CONTAINS(sandbox.shell("gromlet --help").out, "inspect");
  CHECK_CONTAINS(sandbox.shell("gromlet --version").out, "gromlet " GROMLET_VERSION);
  CHECK_CONTAINS(sandbox.shell("gromlet describe fgw").out, "alpha: 0.5");
  CHECK_CONTAINS(sandbox.shell("gromlet describe fwg").error, "did you mean 'fgw'?");
  CHECK(sandbox.shell("gromlet plugins --json > listed").status == 0);
  CHECK(read_json(sandbox.path("listed")).items().back().at("interface").text() == "executor");
  for (const char* wrong : {"gromlet", "gromlet walk", "gromlet run", "gromlet run absent.yaml",
                            "gromlet run p --threads 0"}) {
    CHECK(sandbox.shell(wrong).status == 2);
  }
}

}  // namespace
}  // namespace gromlet::testing
