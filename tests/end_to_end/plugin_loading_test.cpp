#include <doctest/doctest.h>

#include <gromlet/abi.hpp>
#include <gromlet/text.hpp>

#include "support/files.hpp"

namespace gromlet::testing {
namespace {

Outcome run_with_kernel(const Sandbox& sandbox, const std::string& folder,
                        const std::string& kernel) {
  sandbox.write("p.yaml", "plugins: ['" + folder +
                              "']\ndata: {use: sbm, graphs: 4}\ntasks: [fit]\n" +
                              "methods: {m: {use: frame, generation: " + kernel + "}}\n");
  return sandbox.shell("gromlet run p.yaml");
}

std::string faulty(const std::string& name) { return build_path("tests/plugins/" + name); }

TEST_CASE("a plugin for another ABI is refused with both versions, and stops nothing else") {
  const Sandbox sandbox;
  const Outcome refused = run_with_kernel(sandbox, faulty("other-abi"), "futuristic");
  CHECK(refused.status == 2);
  CHECK_CONTAINS(refused.error, "p.yaml:4:39: there is no generation kernel named 'futuristic'");
  CHECK_CONTAINS(refused.error, "other-abi.so: built for plugin ABI 999, but this host has ABI " +
                                    std::to_string(GROMLET_ABI_VERSION) + "; rebuild it");
  const Outcome unused = run_with_kernel(sandbox, faulty("other-abi"), "rbf");
  CHECK(unused.status == 0);
  CHECK_CONTAINS(unused.error, "warning: ");
}

TEST_CASE("a plugin built with other settings is refused with both") {
  const Outcome refused = run_with_kernel(Sandbox(), faulty("other-alignment"), "aligned");
  CHECK(refused.status == 2);
  CHECK_CONTAINS(refused.error, "Eigen alignment 16\", but this host with");
  CHECK_CONTAINS(refused.error, "Eigen alignment 64\"; rebuild it");
}

TEST_CASE("broken libraries are named, with the remedy") {
  const Sandbox sandbox;
  const std::string whole = read_bytes(faulty("throwing") + "/throwing.so");
  sandbox.write("bad/cut.so", whole.substr(0, whole.size() / 4));
  sandbox.write("bad/text.so", "not a library");
  sandbox.write("bad/plain.so", read_bytes(build_path("lib/libgromlet-report.so")));
  const Outcome outcome = sandbox.shell("LD_LIBRARY_PATH='" + build_path("lib") +
                                        "' GROMLET_PLUGIN_PATH=bad gromlet plugins");
  CHECK(outcome.status == 2);
  CHECK_CONTAINS(outcome.out, "network-simplex");
  CHECK_CONTAINS(outcome.error, "cut.so: the library is cut short");
  CHECK_CONTAINS(outcome.error, "text.so: cannot be loaded");
  CHECK_CONTAINS(outcome.error, "plain.so: not a Gromlet plugin");
  CHECK(run_with_kernel(sandbox, "bad", "rbf").status == 0);
}

#ifndef __SANITIZE_ADDRESS__  // No exception can pass through ASan's dlopen.
TEST_CASE("a library that throws while it is loaded does not stop other pipelines") {
  const Sandbox sandbox;
  sandbox.write("p.yaml", "data: {use: sbm, graphs: 100}\ntasks: [fit]\nmethods: {m: frame}\n");
  const Outcome outcome = sandbox.shell("GROMLET_PLUGIN_PATH='" + faulty("bad-start") +
                                        "' timeout 60 gromlet run p.yaml --threads 2");
  CHECK(outcome.status == 0);
  CHECK_CONTAINS(outcome.error, "bad-start.so: threw while it was being loaded (no licence)");
}
#endif

TEST_CASE("two components of one name are an error that names both files") {
  const Outcome outcome = run_with_kernel(Sandbox(), faulty("clashing"), "rbf");
  CHECK(outcome.status == 2);
  CHECK_CONTAINS(outcome.error, "rbf.so");
  CHECK_CONTAINS(outcome.error, "clashing.so");
  CHECK(run_with_kernel(Sandbox(), faulty("clashing"), "laplace").status == 0);
}

TEST_CASE("an exception in a plugin ends the run with status 1 and no model") {
  const Sandbox sandbox;
  const Outcome outcome = run_with_kernel(sandbox, faulty("throwing"), "throwing");
  CHECK(outcome.status == 1);
  CHECK_CONTAINS(
      outcome.error,
      "fit on the method 'm' (frame): the generation kernel 'throwing' failed: out of order");
  CHECK_FALSE(exists(sandbox.path("runs/p/m/model.npz")));
}

Outcome run_with_solver(const std::string& throws, int threads) {
  const Sandbox sandbox;
  sandbox.write("p.yaml", "plugins: ['" + faulty("unruly") +
                              "']\ndata: {use: sbm, graphs: 40}\ntasks: [fit]\n"
                              "methods: {m: {use: frame, distance: {solver: {transport:\n"
                              "  {use: unruly-solver, throws: " +
                              throws + "}}}}}\n");
  return sandbox.shell("gromlet run p.yaml --threads " + std::to_string(threads));
}

TEST_CASE("a component three slots deep is named, whatever it throws and on whichever thread") {
  const std::string lead = "(frame): the transport solver 'unruly-solver' failed: ";
  for (const int threads : {1, 2}) {
    const Outcome odd = run_with_solver("oddity", threads);
    CHECK(odd.status == 1);
    CHECK_CONTAINS(odd.error, lead + "an exception of type 'gromlet::");
    CHECK_CONTAINS(run_with_solver("text", threads).error, lead + "plain words");
    CHECK_CONTAINS(run_with_solver("in-the-library", threads).error, lead + "stod");
    const Outcome input = run_with_solver("input-error", threads);
    CHECK(input.status == 2);
    CHECK_CONTAINS(input.error, "scale the costs (from the transport solver 'unruly-solver')");
  }
  CHECK_CONTAINS(run_with_solver("in-validate", 1).error,
                 "p.yaml:5:3: the transport solver 'unruly-solver' failed in validate(): unsure");
}

TEST_CASE("a component that cannot be made is named, and stops only those who use it") {
  const Outcome used = run_with_kernel(Sandbox(), faulty("unruly"), "undeclared");
  CHECK(used.status == 2);
  CHECK_CONTAINS(used.error,
                 "unruly.so: the generation kernel 'undeclared' failed in its constructor or "
                 "declare(): an exception of type 'int'");
  const Outcome unused = run_with_kernel(Sandbox(), faulty("unruly"), "rbf");
  CHECK(unused.status == 0);
  CHECK_CONTAINS(unused.error, "'stillborn' failed in its constructor or declare(): no licence");
  const Outcome verified = Sandbox().shell("gromlet verify-plugin --only stillborn '" +
                                           faulty("unruly") + "/unruly.so'");
  CHECK(verified.status == 1);
  CHECK_CONTAINS(verified.out, "no licence");
}

TEST_CASE("a source that throws is named, and does not keep the others from reading") {
  const Sandbox sandbox;
  sandbox.write("edges.csv", "1,2\n2,3\n");
  sandbox.write("noise.bin", "\x01");
  const std::string inspect = "gromlet inspect --plugins '" + faulty("unruly") + "' ";
  CHECK(sandbox.shell(inspect + "edges.csv").status == 0);
  CHECK_CONTAINS(sandbox.shell(inspect + "noise.bin").error, "'unruly-source'");
  sandbox.write("p.yaml", "plugins: ['" + faulty("unruly") +
                              "']\ndata: unruly-source\ntasks: [fit]\nmethods: {m: wl}\n");
  const Outcome read = sandbox.shell("gromlet run p.yaml");
  CHECK(read.status == 1);
  CHECK_CONTAINS(read.error, "\nthe source 'unruly-source' failed: an exception of type");
}

TEST_CASE("the working folder is never searched") {
  const Sandbox sandbox;
  sandbox.write("throwing.so", read_bytes(faulty("throwing") + "/throwing.so"));
  CHECK(sandbox.shell("GROMLET_PLUGIN_PATH=: gromlet describe throwing").status == 2);
  CHECK(sandbox.shell("GROMLET_PLUGIN_PATH=. gromlet describe throwing").status == 0);
}

}  // namespace
}  // namespace gromlet::testing
