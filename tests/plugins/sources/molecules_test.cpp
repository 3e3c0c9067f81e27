// SMILES, and the same chemistry from an SDF.

#include "plugins/sources/reading.hpp"

namespace gromlet::testing {
namespace {

/// Formamide with one explicit hydrogen.
constexpr const char* kMolfile = R"(m


  4  3  0  0  0  0  0  0  0  0999 V2000
    0.0000    0.0000    0.0000 N   0  0
    1.0000    0.0000    0.0000 C   0  0
    2.0000    0.0000    0.0000 O   0  0
    1.0000    1.0000    0.0000 H   0  0
  1  2  1  0
  2  3  2  0
  2  4  1  0
M  END
$$$$
)";

TEST_CASE("every spelling of a molecule gives the same labels") {
  const auto labels = [](const std::string& smiles) {
    return read_file("m.smi", smiles + "\n").graphs.at(0).labels;
  };
  CHECK(labels("C1=CC=CC=C1") == labels("c1ccccc1"));
  CHECK(labels("[H]OC([H])([H])[H]") == labels("OC"));
  CHECK(labels("C1CCCCC1") != labels("c1ccccc1"));
  CHECK(read_file("m.smi", "[NH4+] a b\n").text() == "a b | 0:N:0:4:1:0:0 |");
}

TEST_CASE("a bad SMILES is an error with its line, or is skipped on request") {
  const std::string table = "smiles,y\nCCO,1.5\nC1CC,2.5\nC(C)(C)(C)(C)C,3.5\nCN,4.5\n";
  CHECK_CONTAINS(refusal({{"m.csv", table}}, "m.csv"), "m.csv:3: 'C1CC' is not a valid SMILES");
  const Reading reading = read_file("m.csv", table, "invalid: skip");
  REQUIRE(reading.graphs.size() == 2);
  CHECK(reading.graphs[1].id == "4");
  CHECK_CONTAINS(reading.warnings, "m.csv:3");
  CHECK_CONTAINS(reading.warnings, "m.csv:4");
}

TEST_CASE("an SDF has the labels of SMILES on request, and one model serves both") {
  CHECK(read_file("m.sdf", kMolfile).graphs.at(0).nodes() == 4);
  CHECK(read_file("m.sdf", kMolfile, "chemistry: true").graphs.at(0).labels ==
        read_file("m.smi", "NC=O\n").graphs.at(0).labels);

  const Sandbox sandbox;
  sandbox.write("train.smi", "NC=O\nCCO\nc1ccccc1\n");
  sandbox.write("new.sdf", kMolfile);
  sandbox.run("data: {path: train.smi}\nmethods: {w: wl}\ntasks: [fit]\n");
  REQUIRE(sandbox.shell("gromlet apply out/w/model.npz new.sdf --out new").status == 0);
  CHECK(read_npy(sandbox.path("new/matrix.npy"))(0, 0) == doctest::Approx(1));
}

}  // namespace
}  // namespace gromlet::testing
