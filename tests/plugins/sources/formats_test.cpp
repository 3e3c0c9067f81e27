// Each format's own syntax.

#include "plugins/sources/reading.hpp"
#include "plugins/sources/samples.hpp"

namespace gromlet::testing {
namespace {

std::string refusal_of(const std::string& name, const std::string& text,
                       const std::string& settings = "") {
  return refusal({{name, text}}, name, settings);
}

TEST_CASE("each sample is recognised by its content, and read") {
  for (const Sample& sample : samples()) {
    INFO(sample.format);
    const Reading reading = read_files(sample.files);
    CHECK(reading.format == sample.format);
    CHECK(reading.text() == sample.expected);
    if (sample.files.size() == 1) {
      CHECK(read_file("data", sample.files.begin()->second).text() == sample.expected);
    }
  }
}

TEST_CASE("graphml: nested graphs join the outer one, and edges may come first") {
  const Reading reading =
      read_file("g.xml", R"(<g:graphml xmlns:g="x"><g:graph edgedefault="directed">
      <g:edge source="in" target="b"/>
      <g:node id="a"><g:graph><g:node id="in"/><g:edge source="in" target="a"/></g:graph></g:node>
      <g:node id="b"/></g:graph></g:graphml>)");
  CHECK(reading.text() == "g | a in b | a-in in-b");
  CHECK_CONTAINS(reading.warnings, "1 directed graph as undirected");
}

TEST_CASE("graphml: faults give their line") {
  const auto graph = [](const std::string& body) {
    return "<graphml><graph>\n<node id='a'/>\n" + body + "\n</graph></graphml>";
  };
  CHECK_CONTAINS(refusal_of("g", graph("<node id='a'/>")), "g:3: the graph already has a node 'a'");
  CHECK_CONTAINS(refusal_of("g", graph("<edge source='a' target='z'/>")),
                 "g:3: the edge names the node 'z'");
  CHECK_CONTAINS(refusal_of("g", graph("<hyperedge/>")), "g:3: hyperedges");
  CHECK_CONTAINS(refusal_of("g", graph("<node id=b/>")), "g:3: not valid XML");
  CHECK_CONTAINS(
      refusal_of("g", graph("<edge source='a' target='a'><data key='weight'>x</data></edge>")),
      "g:3: graph 'g', edge from node 'a' to 'a', field 'weight': expected a number, found 'x'");
}

TEST_CASE("gml: repeated keys are a list, and names replace the numbers") {
  CHECK(
      read_file(
          "g.gml",
          R"(graph [ node [ id 0 label "Zo&#235; &#x4E2D;&#128512;" type "A&amp;B" feat 1 feat 2.5 ]
      node [ id 1 label "b" type "&c" feat 3 feat 4 ] edge [ source 0 target 1 value 2 ] ])")
          .text() == "g | Zoë 中😀:A&B(1 2.5) b:&c(3 4) | Zoë 中😀-b:2");
  CHECK_CONTAINS(refusal_of("g", "graph [\n node [ id 1 ]\n node [ id 2\n"),
                 "g:3: the '[' of 'node'");
  CHECK_CONTAINS(refusal_of("g", "graph [\n node [ id 1 2 ] ]"), "g:2: expected a key, found '2'");
}

TEST_CASE("node-link: lists of graphs, D3's positions and Python's NaN") {
  CHECK(read_file("g", R"({"graphs": [{"nodes": [{"name": "a"}, {"name": "b", "age": NaN}],
                                       "links": [{"source": 1, "target": 0, "value": 3}]},
                                      {"nodes": [[0, 1], "NaN"], "edges": [[[0, 1], "NaN", {"value": 2}]]}]})")
            .text() == "1 | a b | a-b:3\n2 | [0, 1] NaN | [0, 1]-NaN:2");
  CHECK_CONTAINS(
      refusal_of("g", "{\"nodes\": [\n{\"id\": 7, \"x\": [1, -Infinity]}], \"links\": []}"),
      "g:2: graph 'g', node '7', field 'x': '[1, -Infinity]' is not finite");
  CHECK_CONTAINS(refusal_of("g", "{\"nodes\": [1], \"links\": []}\n{\"nodes\": [1,]}"),
                 "g:2: not valid JSON");
  CHECK_CONTAINS(refusal_of("g", "{\"nodes\": [1], \"bonds\": []}"), "no 'links' or 'edges'");
}

TEST_CASE("graph6: long sizes, and lines of the wrong length") {
  // 63 nodes need the long form of the size, and 1953 bits.
  const Reading complete = read_file("g", "~??~" + std::string(325, '~') + "w\n");
  CHECK(complete.graphs[0].nodes() == 63);
  CHECK(complete.graphs[0].adjacency.edge_count() == 63 * 62 / 2);
  CHECK_CONTAINS(refusal_of("g", "DQc\nDQ\n"), "g:2: the line has 1 characters too few");
  CHECK_CONTAINS(refusal_of("g", "DQc\nD Q\n"), "g:2: expected graph6");
}

TEST_CASE("sdf: coordinates, charges and bond orders are there on request") {
  CHECK(
      read_files(sample_of("sdf").files, "", "attributes: [x, charge], weight: order, labels: none")
          .text() ==
      "acid=active | 1(0 0) 2(1.5 0) 3(-2 -1) | 1-2:2 1-3\nsalt=inactive | 4(0 1) 9(2.5 0) | "
      "4-9:3");
  const std::string text = sample_of("sdf").files.begin()->second;
  CHECK_CONTAINS(refusal_of("m", replaced(text, "  3  2  0", "  3  1  0")), "m:9: the bonds go on");
  CHECK_CONTAINS(refusal_of("m", replaced(text, "  3  2  0", "  4  2  0")),
                 "m:8: expected an atom");
  CHECK_CONTAINS(refusal_of("m", replaced(text, "  1  3  1", "  1  7  1")),
                 "m:9: the edge names node 7");
  CHECK_CONTAINS(refusal_of("m", replaced(text, "COUNTS 2 1", "COUNTS 3 1")), "COUNTS says '3 1'");
  CHECK_CONTAINS(refusal_of("m", replaced(text, "$$$$\n", "")), "a line $$$$ between molecules");
}

TEST_CASE("sdf: numbers may touch") {
  std::string text = "chain\n\n\n101100  0  0  0  0  0  0  0  0999 V2000\n";
  const auto padded = [](int number) {
    return std::string(number < 10 ? 2 : number < 100 ? 1 : 0, ' ') + std::to_string(number);
  };
  for (int atom = 0; atom < 101; ++atom) {
    text += "-1234.5678-1234.5678-1234.5678 C   0  0\n";
  }
  for (int atom = 1; atom < 101; ++atom) {
    text += padded(atom) + padded(atom + 1) + "  1  0\n";
  }
  CHECK(read_file("m", text + "M  END\n").text().ends_with(" 99-100 100-101"));
}

TEST_CASE("gin: counts are checked against the lines") {
  CHECK_CONTAINS(refusal_of("g", "2\n1 0\n5 0\n"), "g:3: the file has 1 graphs");
  CHECK_CONTAINS(refusal_of("g", "1\n2 0\n5 1 2\n5 0\n"), "g:3: the edge names node 2");
  CHECK_CONTAINS(refusal_of("g", "1\n999999999999 0\n5 0\n"), "g:3: the file ends after 1");
}

TEST_CASE("ogb: several tasks and splits need a choice") {
  Files files = sample_of("ogb").files;
  files["raw/graph-label.csv"] = "0,\n1,1\n";
  files["split/random/train.csv"] = "0\n1\n";
  CHECK_CONTAINS(refusal(files), "random, scaffold");
  CHECK(read_files(files, "", "split: random, class: 2, labels: [2]").text() ==
        "0 train | 0:0 1:1 2:0 | 0-1 1-2\n1=1 train | 0:2 1:0 | 0-1");
  files["raw/edge.csv"] = "0,1\n1,2\n0,2\n";
  CHECK_CONTAINS(refusal(files, "", "split: none"), "edge.csv:3: the edge names node 2");
}

TEST_CASE("files that other tools wrote give their known counts" *
          doctest::test_suite("needs real data")) {
  const auto folder = real_data("formats");
  if (!folder) {
    return;
  }
  const Value expected = read_json(*folder + "/expected.json");
  REQUIRE(!expected.members().empty());
  for (const Value::Member& file : expected.members()) {
    INFO(file.key);
    std::map<std::string, Index> counts;
    for (const Reading reading = read_path(*folder + "/" + file.key);
         const Graph& graph : reading.graphs) {
      counts["graphs"] += 1;
      counts["nodes"] += graph.nodes();
      counts["edges"] += graph.adjacency.edge_count();
    }
    for (const Value::Member& count : file.value.members()) {
      CHECK(counts[count.key] == count.value.integer());
    }
  }
}

}  // namespace
}  // namespace gromlet::testing
