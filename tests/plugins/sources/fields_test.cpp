// The choice of fields, class files, and what inspect says.

#include "io/json.hpp"
#include "plugins/sources/reading.hpp"

namespace gromlet::testing {
namespace {

constexpr const char* kRichGraph = R"({"graph": {"name": "g", "class": "a", "site": "north"},
  "nodes": [{"id": 1, "type": "p", "colour": "red", "age": 30, "pos": [1, 2], "mass": 1},
            {"id": 2, "type": "p", "colour": "tan", "age": 10, "pos": [3, 4], "mass": 3}],
  "links": [{"source": 1, "target": 2, "weight": 2, "road": {"km": 7}}]})";

TEST_CASE("obvious fields are found, and the rest are listed") {
  const Reading reading = read_file("f", kRichGraph);
  CHECK(reading.text() == "g=a | 1:p*0.25 2:p*0.75 | 1-2:2");
  CHECK(reading.choices.at("labels").text() == "type");
  CHECK(reading.choices.at("ignored node fields").text() == "colour, age, pos");
  CHECK(reading.choices.at("ignored edge fields").text() == "road.km");
}

TEST_CASE("users can give any field any role, or none") {
  CHECK(read_file("f", kRichGraph,
                  "class: Site, labels: [colour, type], attributes: [pos, mass], "
                  "mass: age, weight: road.km, id: class")
            .text() == "a=north | 1:red:p(1 2 1)*0.75 2:tan:p(3 4 3)*0.25 | 1-2:7");
  CHECK(read_file("f", kRichGraph, "class: none, labels: none, mass: none, weight: none, id: none")
            .text() == "1 | 1 2 | 1-2");
  CHECK_CONTAINS(refusal({{"f", kRichGraph}}, "f", "labels: color"), "did you mean 'colour'?");
  CHECK_CONTAINS(refusal({{"f", kRichGraph}}, "f", "labels: [auto, colour]"), "names 'auto'");
  CHECK_CONTAINS(refusal({{"f", kRichGraph}}, "f", "attributes: colour"),
                 "f:2: graph 'g', node '1', field 'colour'");
  CHECK_CONTAINS(refusal({{"f", replaced(kRichGraph, "\"age\": 10,", "")}}, "f", "attributes: age"),
                 "f:3: graph 'g', node '2', field 'age': there is no value");
  CHECK_CONTAINS(refusal({{"f", replaced(kRichGraph, "[3, 4]", "[3]")}}, "f", "attributes: pos"),
                 "expected 2 numbers");
}

TEST_CASE("a label that only names the nodes is no label, and measurements are no classes") {
  std::string nodes;
  std::string graphs;
  for (int number = 0; number < 30; ++number) {
    nodes += replaced("node [ id # label \"person #\" ] ", "#", std::to_string(number));
    graphs += replaced("graph [ y #.5 node [ id 1 ] ] ", "#", std::to_string(number));
  }
  const Graph named = read_file("f", "graph [ " + nodes + "]").graphs[0];
  CHECK(named.labels.empty());
  CHECK(named.node_id(3) == "person 3");
  CHECK(!read_file("f", graphs).graphs[0].graph_class);
}

TEST_CASE("repeated ids are told apart") {
  const Reading reading = read_file(
      "f", replaced("graph [ id a @ graph [ id b @ graph [ id a @", "@", "node [ id 1 ] ]"));
  CHECK(reading.text() == "a | 1 |\nb | 1 |\na#2 | 1 |");
  CHECK_CONTAINS(reading.warnings, "repeated graph ids");
}

Files three_files(Files more) {
  more.insert({{"set/g10.g6", "A_\n"}, {"set/g2.g6", "@\n"}, {"set/g1.g6", "A?\n"}});
  return more;
}

TEST_CASE("classes come from a file, in natural order or by id") {
  const std::string expected = "g1=x | 0 1 |\ng2=y | 0 |\ng10=z | 0 1 | 0-1";
  for (const Files& classes :
       std::vector<Files>{{{"set/Labels.txt", "x\r\ny\r\nz\r\n\r\n"}},
                          {{"set.label", "x y z"}},
                          {{"set_classes.csv", "Class\nx\ny\nz\n"}},
                          {{"set/classes.csv", "Label;File\nz;set/g10.g6\nx;g1.g6\ny;g2\n"}},
                          {{"set/labels.txt", "g10 z\ng2 y\ng1 x\n"}}}) {
    INFO(classes.begin()->second);
    CHECK(read_files(three_files(classes), "set").text() == expected);
  }
  CHECK(read_files(three_files({{"kinds", "very high\n\nvery low\n"}}), "set", "classes: $/kinds")
            .text() == "g1=very high | 0 1 |\ng2 | 0 |\ng10=very low | 0 1 | 0-1");
  CHECK_CONTAINS(refusal(three_files({{"set/labels.txt", "x\ny\n"}}), "set"),
                 "labels.txt:2: the file has 2 classes, but there are 3");
  CHECK_CONTAINS(refusal(three_files({{"set/labels.csv", "id,class\ng3,x\n"}}), "set"),
                 "labels.csv:2: there is no graph 'g3'");
  CHECK_CONTAINS(refusal(three_files({{"set/labels.csv", "id,class\n"}}), "set"), "no classes");
}

TEST_CASE("NA and nan are no classes, in a field or a class file, and a warning says so") {
  for (const Reading& reading :
       {read_file("e.csv", "graph,source,target,class\n1,a,b,NA\n2,a,b,EU\n3,a,b,nan\n4,a,b,\n"),
        read_files(three_files({{"set/labels.txt", "NA\nEU\nnan\n"}}), "set")}) {
    for (const Graph& graph : reading.graphs) {
      CHECK(graph.graph_class.has_value() == (&graph == &reading.graphs[1]));
    }
    CHECK_CONTAINS(reading.warnings, "classes such as 'NA', which count as missing: 2");
  }
}

TEST_CASE("folders can be the classes") {
  CHECK(read_files({{"all/cat/1.g6", "@"}, {"all/dog/1.g6", "@"}}, "", "class: $folder").text() ==
        "cat/1=cat | 0 |\ndog/1=dog | 0 |");
}

TEST_CASE("in a folder, other files are left out with a warning, and damaged ones are reported") {
  const Reading reading = read_files(
      three_files({{"set/plot.png", "\x89PNG"}, {"set/README", "a b"}, {"set/._g1.g6", "!"}}),
      "set");
  CHECK(reading.graphs.size() == 3);
  CHECK_CONTAINS(reading.warnings, "another format: plot.png");
  CHECK_CONTAINS(refusal(three_files({{"set/g3.g6", ""}}), "set"), "g3.g6: holds no graph");
}

TEST_CASE("inspect counts copies and other oddities") {
  const Sandbox sandbox;
  // Two paths with the same labels along them, one with others, and an edge beside a lone node.
  sandbox.write("my data/g.txt",
                "4\n3 a\n1 1 1 9\n1 2 0 2 9\n2 1 1 9\n3 b\n2 1 2 9\n1 1 2 9\n1 2 0 1 9\n"
                "3 a\n1 1 1 9\n2 2 0 2 9\n1 1 1 9\n3 a\n1 1 1 9\n1 1 0 9\n2 0 9\n");
  const Outcome outcome = sandbox.shell("gromlet inspect 'my data/g.txt' --json");
  REQUIRE_MESSAGE(outcome.status == 0, outcome.error);
  const Value facts = parse_json(outcome.out, "out");
  for (const char* key :
       {"copies", "conflicting_copies", "isolated_nodes", "disconnected_graphs"}) {
    CHECK_MESSAGE(facts.at(key).integer() == 1, key);
  }
  CHECK(facts.at("constant_columns").items().at(0).text() == "attribute 1");
  CHECK_CONTAINS(sandbox.shell("gromlet inspect 'my data'").out, "such as '2' of '1'");
}

}  // namespace
}  // namespace gromlet::testing
