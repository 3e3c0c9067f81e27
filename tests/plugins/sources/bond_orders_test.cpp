#include "plugins/sources/reading.hpp"

namespace gromlet::testing {
namespace {

constexpr const char* kFourKindsOfBond = R"(chain


  5  4  0  0  0  0  0  0  0  0999 V2000
    0.0000    0.0000    0.0000 C   0  0
    0.0000    0.0000    0.0000 C   0  0
    0.0000    0.0000    0.0000 C   0  0
    0.0000    0.0000    0.0000 N   0  0
    0.0000    0.0000    0.0000 Pt  0  0
  1  2  2  0
  2  3  1  0
  3  4  4  0
  4  5  9  0
M  END
$$$$
)";

TEST_CASE("an SDF's bond codes get a warning as weights, and its bond orders do not") {
  const Reading codes = read_file("m.sdf", kFourKindsOfBond, "weight: order");
  CHECK_CONTAINS(codes.text(), "1-2:2 2-3 3-4:4 4-5:9");
  CHECK_CONTAINS(codes.warnings, "misweighs 2 bonds; set 'weight: bond_order'");
  const Reading orders = read_file("m.sdf", kFourKindsOfBond, "weight: bond_order");
  CHECK(orders.text().ends_with("1-2:2 2-3 3-4:1.5 4-5"));
  CHECK(orders.warnings == "");
}

TEST_CASE("so do those of the Open Graph Benchmark") {
  const Files files = {{"raw/edge.csv", "0,1\n1,2\n2,3\n3,4\n"},
                       {"raw/edge-feat.csv", "0,0,0\n1,0,1\n2,0,0\n3,0,1\n"},
                       {"raw/node-feat.csv", repeated("5,0,4,5,3,0,2,0,0\n", 5)},
                       {"raw/num-edge-list.csv", "4\n"},
                       {"raw/num-node-list.csv", "5\n"}};
  CHECK_CONTAINS(read_files(files, "", "weight: 1").warnings, "gives 1 bond the weight 0");
  const Reading orders = read_files(files, "", "weight: bond_order");
  CHECK(orders.text().ends_with("0-1 1-2:2 2-3:3 3-4:1.5"));
  CHECK(orders.warnings == "");
}

}  // namespace
}  // namespace gromlet::testing
