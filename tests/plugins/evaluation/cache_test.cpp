#include "experiment.hpp"

namespace gromlet::testing {
namespace {

TEST_CASE_FIXTURE(Experiment,
                  "represent() keeps graphs apart that differ only in edges or masses") {
  for (const std::string method : {"fgw", "distance-kernel", "frame"}) {
    INFO(method);
    const Value changes = metrics(
        "data: {use: paths, nodes: [3, 4, 8]}\nfeatures: []\ntasks: [tamper]\nmethods: {m: " +
        method + "}");
    CHECK(changes.at("nothing").real() == 0);
    CHECK(changes.at("edges").real() > 1e-6);
    CHECK(changes.at("weights").real() > 1e-6);
    CHECK(changes.at("masses").real() > 1e-6);
  }
}

}  // namespace
}  // namespace gromlet::testing
