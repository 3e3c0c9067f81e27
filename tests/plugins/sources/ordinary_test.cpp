// Files as people save them, each with what it must give.

#include <gromlet/text.hpp>

#include "io/json.hpp"
#include "plugins/sources/reading.hpp"

namespace gromlet::testing {
namespace {

bool mentions(const Outcome& outcome, const Value* words) {
  return words != nullptr && contains(outcome.error, words->text());
}

void check_totals(const Value& found, const Value& expected) {
  for (const char* key : {"graphs", "nodes", "edges", "weight_sum"}) {
    if (const Value* total = expected.find(key)) {
      INFO(key);
      CHECK(found.at(key).real() == doctest::Approx(total->real()));
    }
  }
  if (const Value* classes = expected.find("classes")) {
    CHECK(std::ssize(found.at("classes").members()) == classes->integer());
  }
  if (const Value* format = expected.find("format")) {
    CHECK(found.at("format").text() == format->text());
  }
  if (const Value* labels = expected.find("distinct_labels")) {
    CHECK(found.at("distinct_labels").items().at(0).integer() == labels->integer());
  }
}

TEST_CASE("ordinary files are read rightly, or refused with the cause") {
  const std::string folder = source_path("tests/data/ordinary/");
  const Value all = read_json(folder + "expected.json");
  REQUIRE(all.members().size() == 35);
  const Sandbox sandbox;
  for (const Value::Member& file : all.members()) {
    const Value& expected = file.value;
    const Outcome outcome = sandbox.shell("gromlet inspect --json '" + folder + file.key + "'");
    INFO(file.key, "\n", outcome.out, outcome.error);
    if (outcome.status != 0 || expected.find("refused") != nullptr) {
      CHECK(outcome.status == 2);
      CHECK((mentions(outcome, expected.find("refused")) ||
             mentions(outcome, expected.find("or_refused"))));
    } else if (!mentions(outcome, expected.find("or_warned"))) {
      check_totals(parse_json(outcome.out, file.key), expected);
      CHECK(mentions(outcome, expected.find("warned")) == (expected.find("warned") != nullptr));
    }
  }
}

TEST_CASE("known formats that are not read are refused by name, whatever the file is called") {
  const Files formats = {
      {"DOT", "digraph G {\n a -> b;\n b -> c;\n}\n"},
      {"LGL", "# a\nb 1.5\nc 2.5\n# b\nc 0.5\n"},
      {"SIF", "a pp b\nb pp c\nc pd a\n"},
      {"DIMACS", "c a path\np edge 3 2\ne 1 2\ne 2 3\n"},
      {"MOL2", "@<TRIPOS>MOLECULE\nwater\n 3 2\n"},
      {"PDB", "ATOM      1  N   ALA A   1      11.104   6.134  -6.504  1.00  0.00           N\n"},
      {"SWC", "# a neuron\n1 1 0 0 0 1 -1\n2 3 1 0 0 1 1\n3 3 2 0 0 1 2\n"},
      {"GXL", "<?xml version='1.0'?>\n<gxl><graph id='g'><node id='a'/></graph></gxl>\n"},
      {"ChemDraw", "<?xml version='1.0'?>\n<CDXML></CDXML>\n"},
      {"MATLAB", "MATLAB 5.0 MAT-file, Platform: GLNXA64" + std::string(90, '\0')},
  };
  for (const auto& [name, bytes] : formats) {
    CHECK_CONTAINS(refusal({{"data.txt", bytes}}, "data.txt"), "this looks like " + name);
  }
}

TEST_CASE("a table with two readings shows both, and each setting gives its own") {
  const std::string numbers = "1 2 3\n2 4 1\n3 1 2\n";
  const std::string message = refusal({{"t.txt", numbers}}, "t.txt");
  CHECK_CONTAINS(message, "'use: matrix' gives 1 graph");
  CHECK_CONTAINS(message, "'use: edge-table' gives 1 graph");
  CHECK(read_file("t.txt", numbers, "use: matrix").text() == "t | 0 1 2 | 0-1:2 0-2:3 1-2");
  CHECK(read_file("t.txt", numbers, "use: edge-table").graphs.at(0).nodes() == 4);
}

TEST_CASE("what goes unused gets a warning") {
  CHECK_CONTAINS(read_file("e.csv", "source,target,flow\na,b,2.5\nb,c,1.5\n").warnings, "flow");
  CHECK_CONTAINS(read_file("e.txt", "a b\n#a c\nb c\n").warnings, "looks like an edge");
  CHECK_CONTAINS(
      read_file("m.csv", "smiles,logS\nC,1.5\nCC,<0.5\nCO,2.5\n", "response: true").warnings,
      "m.csv:3: '<0.5' is no number");
  const Reading hollow = read_file("g.txt", "t # 0\nv 0 C\nt # 1\nt # 2\nv 0 N\n");
  CHECK(hollow.text() == "0 | 0:C |\n2 | 0:N |");
  CHECK_CONTAINS(hollow.warnings, "no nodes");
}

TEST_CASE("a run says what it read, and --set takes quotes") {
  const Sandbox sandbox;
  sandbox.write("m.csv", "name,smiles,it's \"hot\"\na,CCO,yes\nb,CCN,no\nc,CCC,yes\n");
  sandbox.write("p.yaml", "data: {path: m.csv}\nmethods: {w: wl}\ntasks: [matrix]\n");
  const Outcome outcome = sandbox.shell(R"(gromlet run p.yaml --set "data.class=it's \"hot\"")");
  CHECK(outcome.status == 0);
  CHECK_CONTAINS(outcome.error, "3 graphs");
  CHECK_CONTAINS(outcome.error, "it's \"hot\"");
}

}  // namespace
}  // namespace gromlet::testing
