#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <gromlet/interfaces/source.hpp>
#include <gromlet/text.hpp>
#include <set>

#include "host/plugins/registry.hpp"
#include "support/files.hpp"

namespace gromlet::testing {
namespace {

Outcome verify(const std::string& library, const std::string& options) {
  const Sandbox sandbox;
  sandbox.write("a b#.weights", "1\n2\n3\n");
  // Open MPI never frees some of its memory.
  const std::string leaks =
      library.ends_with("/mpi.so") ? "ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 " : "";
  return sandbox.shell("ulimit -c 0; ulimit -s 8192; " + leaks + "gromlet verify-plugin '" +
                       library + "' " + options);
}

std::string built_in(const std::string& name) {
  return build_path("lib/gromlet/plugins/" + name + ".so");
}

std::string faulty_library() { return build_path("tests/plugins/faulty/faulty.so"); }

Outcome verify_faulty(const std::string& interface, const std::string& fault) {
  return verify(faulty_library(), "--only faulty-" + interface + " --set \"fault=" + fault + "\"" +
                                      (interface == "source" ? " --set 'path=a b#.weights'" : ""));
}

std::vector<std::string> checks_marked(const std::string& mark, const Outcome& outcome) {
  std::vector<std::string> names;
  for (Lines lines(outcome.out); const auto line = lines.next();) {
    if (line->starts_with("  " + mark + "  ")) {
      names.emplace_back(line->substr(mark.size() + 4));
    }
  }
  return names;
}

void check_fails(const Outcome& outcome, const std::string& check) {
  INFO(outcome.out, outcome.error);
  CHECK(outcome.status == 1);
  CHECK(std::ranges::count(checks_marked("FAIL", outcome), check) == 1);
}

void check_passes(const Outcome& outcome) {
  INFO(outcome.out, outcome.error);
  CHECK(outcome.status == 0);
  CHECK(checks_marked("pass", outcome).size() > 3);
}

TEST_CASE("every built-in plugin conforms") {
  const host::Registry registry;
  int libraries = 0;
  for (const auto& entry : std::filesystem::directory_iterator(build_path("lib/gromlet/plugins"))) {
    std::vector<std::string> runs;
    for (const host::Registered& source : registry.of(Source::kInterface)) {
      const std::string sample = source_path("tests/data/samples/" + source.name);
      if (std::filesystem::equivalent(source.library, entry.path()) && exists(sample)) {
        runs.push_back("--only " + source.name + " --set 'path=" + sample + "'");
      }
    }
    if (entry.path().stem() == "composition") {
      runs.emplace_back(
          "--set 'parts=[wl, {use: wwl, weight: 2}, {use: ldp, features: [degree]}]'");
    }
    runs.resize(std::max<std::size_t>(runs.size(), 1));
    for (const std::string& options : runs) {
      check_passes(verify(entry.path(), options));
    }
    ++libraries;
  }
  CHECK(libraries > 40);
}

TEST_CASE("built-in plugins conform where parameters change their traits or their code") {
  check_passes(verify(built_in("fgw"), "--set q=1 --set structure=shortest-path"));
  for (const std::string name : {"fgw", "semi-relaxed-fgw"}) {
    check_passes(
        verify(built_in("fgw"),
               "--only " + name + " --set q=3 --set structure=heat --set solver=entropic"));
  }
  check_passes(verify(built_in("distance-kernel"), "--set repair=true"));
  check_passes(
      verify(built_in("distance-kernel"), "--set scale=2 --set distance=semi-relaxed-fgw"));
  check_passes(verify(built_in("counting-kernels"), "--only wl --set output=features"));
  check_passes(verify(built_in("counting-kernels"), "--only paths --set similarity=min-max"));
  check_passes(verify(built_in("laplacian-kernels"), "--only mlg --set adapt=true"));
  check_passes(verify(built_in("redundancy"), "--set beta=0"));
  check_passes(verify(built_in("laplacian-kernels"), "--set node_kernel=gaussian"));
  check_passes(
      verify(built_in("frame"),
             "--only frame --set distance.use=semi-relaxed-fgw --set regularizer=redundancy"));
}

TEST_CASE("each check passes a right component, and fails one with that fault") {
  // These have tests of their own below.
  const std::set<std::string> elsewhere = {"declaration", "builds", "has sigma", "claims"};
  // Dictionaries and embeddings share these checks with a graph kernel, where they are given their
  // faults.
  const std::vector<std::string> of_models =
      checks_marked("pass", verify_faulty("graph-kernel", "x"));
  for (const std::string& interface : host::interface_names()) {
    const Outcome right = verify_faulty(interface, "nothing");
    check_passes(right);
    for (const std::string& check : checks_marked("pass", right)) {
      const bool is_shared = (interface == "dictionary" || interface == "graph-embedding") &&
                             check != "renumbering" && std::ranges::count(of_models, check) > 0;
      const bool needs_two_cores =
          interface == "task" && check == "any schedule" && Sandbox().shell("nproc").out == "1\n";
      if (!elsewhere.contains(check) && !check.starts_with("takes ") && !is_shared &&
          !needs_two_cores) {
        INFO(interface, ": ", check);
        check_fails(verify_faulty(interface, check), check);
      }
    }
  }
}

TEST_CASE("faults that the name of a check does not give") {
  const Outcome careless = verify(faulty_library(), "--only careless");
  check_fails(careless, "declaration");
  check_fails(careless, "has sigma");
  check_fails(verify(faulty_library(), "--only greedy --set 'path=a b#.weights'"), "claims");
  check_fails(verify(faulty_library(), "--only shortcut"), "rows from distances");
  check_fails(verify_faulty("graph-kernel", "hides its nodes"), "node embeddings");
  check_fails(verify_faulty("distance", "refers to the second"), "keeps no reference");
  check_fails(verify_faulty("source", "has a name"), "has a name");
  check_fails(verify_faulty("regularizer", "builds"), "builds");
  check_fails(verify_faulty("node-kernel", "takes graphs of one size"), "takes graphs of one size");
  check_fails(verify_faulty("task", "runs on some method"), "runs on some method");
}

TEST_CASE("an entry that rounding leaves just below 0 is no fault") {
  check_passes(verify_faulty("transport-solver", "rounding"));
  check_passes(verify_faulty("coupling-solver", "rounding"));
}

TEST_CASE("a run stops at a coupling with the wrong marginals, and names its maker") {
  const Sandbox sandbox;
  sandbox.write("p.yaml", "plugins: ['" + build_path("tests/plugins/faulty") + R"(']
data: {use: sbm, graphs: 6, nodes: [5, 8]}
methods:
  pairs: {use: fgw, solver: &solver {use: faulty-coupling-solver, fault: loses mass}}
  atoms: {use: frame, distance: {solver: *solver}}
  rounded: {use: fgw, solver: {use: faulty-coupling-solver, fault: rounding}})");
  const auto run = [&](const std::string& task, const std::string& method) {
    return sandbox.shell("gromlet run p.yaml --quiet --set 'tasks=[{use: " + task + ", methods: [" +
                         method + "]}]'");
  };
  for (const Outcome& outcome :
       {run("matrix", "pairs"), run("couple", "pairs"), run("fit", "atoms")}) {
    CHECK(outcome.status == 1);
    CHECK_CONTAINS(outcome.error, "'faulty-coupling-solver'");
    CHECK_CONTAINS(outcome.error, "misses its marginals");
  }
  CHECK(run("matrix", "rounded").error == "");
}

TEST_CASE("a failure says what was expected, what came, and on which input") {
  CHECK_CONTAINS(verify_faulty("transport-solver", "marginals").out,
                 "  FAIL  marginals\n"
                 "        expected: the sum of the coupling's row 0 to be 1, within 1e-09\n"
                 "        got:      1.000001\n"
                 "        input:    costs in [0, 1)\n"
                 "                  cost [[");
  CHECK_CONTAINS(verify_faulty("generation-kernel", "throws").out, "an exception of type 'int'");
  for (const char* fault : {"crashes", "recurses"}) {
    const Outcome crash = verify_faulty("generation-kernel", fault);
    CHECK(crash.status != 0);
    CHECK_CONTAINS(crash.out, "  FAIL  finite values: the component crashed");
  }
}

TEST_CASE("a check that does not apply is skipped with its reason") {
  CHECK_CONTAINS(verify(built_in("sinkhorn"), "").out, "  skip  optimality: exact() is false\n");
  const Outcome warned = verify_faulty("writer", "warns of weights");
  check_passes(warned);
  CHECK_CONTAINS(warned.out, "  skip  reads back weights: it warns: no weights here\n");
  const Outcome choosy = verify_faulty("distance", "refuses weights");
  check_passes(choosy);
  CHECK_CONTAINS(choosy.out, "isolated nodes: it refuses them: not these\n");
  CHECK(verify_faulty("distance", "refuses all").status == 1);
}

TEST_CASE("a wrong request is refused with the remedy") {
  const Outcome no_sample = verify(built_in("gml"), "");
  check_fails(no_sample, "builds");
  CHECK_CONTAINS(no_sample.out, "--set KEY=VALUE");
  CHECK_CONTAINS(no_sample.out, "gml needs 'path'");
  const auto refusal = [](const std::string& library, const std::string& options) {
    const Outcome outcome = verify(library, options);
    CHECK(outcome.status == 2);
    return outcome.error;
  };
  CHECK_CONTAINS(refusal(built_in("fgw"), "--set alhpa=1"), "did you mean 'alpha'?");
  CHECK_CONTAINS(refusal(built_in("fgw"), "--set alpha"), "KEY=VALUE, but found 'alpha'");
  CHECK_CONTAINS(refusal(built_in("fgw"), "--only fgv"), "did you mean 'fgw'?");
  CHECK_CONTAINS(refusal("absent.so", ""), "absent.so: cannot be opened");
  CHECK_CONTAINS(refusal("a b#.weights", ""), "cannot be loaded");
  CHECK_CONTAINS(verify(built_in("rbf"), "--plugins absent").error,
                 "cannot list this plugin folder");
}

}  // namespace
}  // namespace gromlet::testing
