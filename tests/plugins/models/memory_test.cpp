// Each of these jobs needs terabytes, so it is refused on any machine.

#include <doctest/doctest.h>

#include <gromlet/toolkit/row_blocks.hpp>

#include "support/components.hpp"
#include "support/files.hpp"

namespace gromlet::testing {
namespace {

void check_too_large(const std::string& graphs, int count, const std::string& method,
                     const std::string& task, const std::string& work) {
  const Sandbox sandbox;
  std::string lines;
  std::string classes;
  for (int graph = 0; graph < count; ++graph) {
    lines += graphs + "\n";
    classes += graph % 2 == 0 ? "a\n" : "b\n";
  }
  sandbox.write("g.s6", lines);
  sandbox.write("c.txt", classes);
  sandbox.write("p.yaml", "data: {path: g.s6, classes: c.txt}\nfeatures: []\nmethods: {m: " +
                              method + "}\ntasks: [" + task + "]\n");
  const Outcome outcome = sandbox.shell("gromlet run p.yaml");
  CHECK(outcome.status == 2);
  CHECK_CONTAINS(outcome.error, work + " would need about");
}

TEST_CASE("a kernel's job that cannot fit in memory is refused before it starts") {
  // In sparse6: graphs without edges, of 1,000,000 nodes, of 20,000 and of 1.
  check_too_large(":~~??BsH?", 2, "shortest-path", "fit", "the shortest paths of graph '1'");
  check_too_large(":~Cw_", 400, "lg", "fit", "the covariances of all graphs");
  check_too_large(":@", 250'000, "wl", "{use: classify, folds: 2, inner_folds: 2}",
                  "classifying 250000 graphs by their matrix");
}

TEST_CASE("a matrix of rows that cannot fit in memory is refused") {
  CHECK_CONTAINS(
      input_error_of([] { compute_rows("kernel rows", 2'000'000, 1'000'000, {}, context()); }),
      "the kernel rows of 2000000 x 1000000 values would need about 16000.0 GB");
}

}  // namespace
}  // namespace gromlet::testing
