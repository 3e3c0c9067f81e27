// A model knows how its data was read, and what that data looked like.

#include <fmt/core.h>

#include "support/components.hpp"
#include "support/files.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

struct Applying : Sandbox {
  void fit(const std::string& data, const std::string& method = "flg") const {
    run(fmt::format("{{data: {}, methods: {{m: {}}}, tasks: [fit]}}", data, method), "out",
        "--overwrite");
  }

  /// The warnings.
  std::string apply(const std::string& data) const {
    const Outcome outcome =
        shell("rm -rf new; gromlet apply out/m/model.npz --quiet --out new " + data);
    CHECK_MESSAGE(outcome.status == 0, outcome.error);
    return outcome.error;
  }

  std::string apply_to(std::span<const Graph> graphs) const {
    write_graphs("other", graphs);
    return apply("other");
  }

  bool gave_fitted_rows() const { return read("new/matrix.npy") == read("out/m/matrix.npy"); }
};

TEST_CASE_FIXTURE(Applying, "apply reads as fit did, unless it is told otherwise") {
  const std::string folder = source_path("tests/data/samples/sdf");
  fit("{path: '" + folder + "', weight: order, labels: [element, charge]}");
  CHECK(apply("'" + folder + "'") == "");
  CHECK(gave_fitted_rows());
  apply("'" + folder + "' --set weight=none");
  CHECK_FALSE(gave_fitted_rows());
}

TEST_CASE_FIXTURE(Applying, "the field that auto chose stays chosen") {
  write("old/edges.csv", "graph,source,target\n1,a,b\n1,b,c\n2,a,b\n");
  write("old/nodes.csv", "graph,id,kind\n1,a,x\n1,b,y\n1,c,x\n2,a,y\n2,b,y\n");
  write("newer/edges.csv", "graph,source,target,weight\n1,a,b,5\n1,b,c,7\n2,a,b,2\n");
  write("newer/nodes.csv", "graph,id,type,kind\n1,a,p,x\n1,b,p,y\n1,c,q,x\n2,a,p,y\n2,b,q,y\n");
  fit("{path: old}");
  CHECK_CONTAINS(apply("newer"), "fitted without 'weight', so 'weight' is left out");
  CHECK(gave_fitted_rows());
}

TEST_CASE_FIXTURE(Applying, "graphs that are unlike the training graphs get a warning") {
  Random random(1);
  const auto draw = [&](Traits traits = {.labels = 3, .attributes = 1, .weighted = true}) {
    return random_graphs(20, 6, 10, traits, random);
  };
  const auto changed = [&](const std::function<void(Graph&)>& change) {
    std::vector<Graph> graphs = draw();
    std::ranges::for_each(graphs, change);
    return graphs;
  };
  const auto spelled = [&](std::vector<std::string> names) {
    return changed([&](Graph& graph) {
      for (std::string& label : graph.labels[0]) {
        label = names.at(std::stoi(label));
      }
    });
  };
  write_graphs("set", spelled({"0", "1", "2"}));
  fit("{path: set}", "{use: frame, features: [labels], atoms: 2, iterations: 1}");
  for (int trial = 0; trial < 3; ++trial) {
    CHECK(apply_to(draw()) == "");
  }
  CHECK(apply_to(std::span<const Graph>(draw()).first(1)) == "");
  CHECK_CONTAINS(apply_to(spelled({"0", "7", "8"})), "labels that training never saw");
  CHECK_CONTAINS(apply_to(changed([](Graph& graph) { graph = reweighted(graph, 1000); })),
                 "the edge weights have another scale");
  CHECK_CONTAINS(apply_to(draw({.labels = 3, .attributes = 1})), "the edges have no weights");
  CHECK_CONTAINS(apply_to(draw({.labels = 3, .attributes = 2, .weighted = true})),
                 "1 label and 2 attribute columns, and had 1 and 1");

  write_graphs("set", spelled({"C", "C", "O"}));
  fit("{path: set}", "wl");
  CHECK_CONTAINS(apply_to(spelled({"C", "H", "O"})), "explicit hydrogens");
}

}  // namespace
}  // namespace gromlet::testing
