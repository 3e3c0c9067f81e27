// What the data makes impossible is refused before any work.

#include <fmt/core.h>

#include "support/components.hpp"
#include "support/files.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

struct Refusing : Sandbox {
  /// Both `check --data` and `run` must give it, and the run no result.
  std::string refusal(const std::string& pipeline) const {
    write("p.yaml", pipeline);
    CHECK(shell("gromlet check p.yaml").status == 0);
    const Outcome checked = shell("gromlet check p.yaml --data");
    const Outcome ran = shell("gromlet run p.yaml --out out --quiet");
    CHECK(checked.status == 2);
    CHECK(ran.status == 2);
    CHECK(shell("find out -type f").out == "");
    // They differ in the memory that is free.
    CHECK(ran.error.substr(0, 60) == checked.error.substr(0, 60));
    return checked.error;
  }
};

TEST_CASE_FIXTURE(Refusing, "a later task that lacks classes or labels stops the first") {
  Random random(1);
  write_graphs("set", random_graphs(12, 3, 6, {}, random));
  const std::string reasons = refusal(
      "{data: {path: set}, methods: {a: fgw, b: {use: wl, features: [labels]}}, "
      "tasks: [matrix, classify]}");
  CHECK_CONTAINS(reasons, "classify on the method 'a'");
  CHECK_CONTAINS(reasons, "needs node labels");
  CHECK(shell("gromlet check p.yaml --data --set tasks=[matrix] --set methods.b=wl").status == 0);
}

TEST_CASE_FIXTURE(Refusing, "measurements are not classes, to any task or method") {
  Random random(2);
  std::vector<Graph> graphs = random_graphs(40, 3, 6, {}, random);
  for (Graph& graph : graphs) {
    graph.graph_class = fmt::format("{:.2f}", 10 * random.normal());
  }
  write_graphs("set", graphs);
  for (const char* job :
       {"{m: wl}, tasks: [classify]", "{m: ss-frame}, tasks: [fit]", "{m: wl}, tasks: [cluster]"}) {
    CHECK_CONTAINS(refusal(fmt::format("{{data: {{path: set}}, methods: {}}}", job)),
                   "real-valued");
  }
}

// The sizes are beyond any machine's memory.
TEST_CASE_FIXTURE(Refusing, "a matrix or one pair that cannot fit") {
  write("many.g6", [] {
    std::string lines;
    for (int i = 0; i < 300'000; ++i) {
      lines += "@\n";
    }
    return lines;
  }());
  CHECK_CONTAINS(refusal("{data: {path: many.g6}, methods: {m: wl}, tasks: [cluster]}"),
                 "clustering 300000 graphs by their matrix would need about");
  write_graphs("pair", std::vector(2, graph_of(300'000, {{0, 1}})));
  for (const char* task : {"matrix", "couple", "neighbors"}) {
    CHECK_CONTAINS(
        refusal(fmt::format("{{data: {{path: pair}}, methods: {{m: fgw}}, tasks: [{}]}}", task)),
        "GB of memory");
  }
}

}  // namespace
}  // namespace gromlet::testing
