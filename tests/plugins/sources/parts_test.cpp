// Edge labels and attributes, arcs, loops and responses, from each source that can carry them.

#include <gromlet/graph_details.hpp>
#include <gromlet/text.hpp>

#include "reading.hpp"
#include "support/components.hpp"
#include "support/files.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

/// "from>to:labels(attributes)" for each edge, by position; "-" in place of ">" if undirected.
std::string edge_text(const Graph& graph) {
  const EdgeTable table = graph.edge_table();
  std::vector<std::string> edges;
  for (std::size_t i = 0; i < table.edges.size(); ++i) {
    std::string& text = edges.emplace_back(std::to_string(table.edges[i].from));
    text += (table.directed ? ">" : "-") + std::to_string(table.edges[i].to);
    for (const auto& column : table.labels) {
      text += ":" + column[i];
    }
    for (Index column = 0; column < table.attributes.columns(); ++column) {
      text += "(" + format_real(table.attributes(i, column)) + ")";
    }
  }
  return join(edges, " ");
}

std::string graphml_with(const std::string& direction, const std::string& edges) {
  return "<graphml><graph edgedefault='" + direction +
         "'><node id='a'/><node id='b'/><node id='c'/>" + edges + "</graph></graphml>";
}

const Files kTuParts = {{"S_A.txt", "2, 1\n2, 3\n3, 3\n"},
                        {"S_graph_indicator.txt", "1\n1\n1\n"},
                        {"S_edge_labels.txt", "x\ny\nx\n"},
                        {"S_edge_attributes.txt", "0.5\n2\n3\n"}};

TEST_CASE("every format gives the same arcs, loop, labels and attributes") {
  const auto edge = [](const std::string& ends, const std::string& kind, const std::string& size) {
    return "<edge " + ends + "><data key='kind'>" + kind + "</data><data key='size'>" + size +
           "</data></edge>";
  };
  const std::string by_name = "edge_labels: kind, edge_attributes: size";
  const std::string by_column = "edge_labels: 1, edge_attributes: 1";
  for (
      const auto& [files, keys] : std::vector<std::pair<Files, std::string>>{
          {{{"g.graphml", graphml_with("directed", edge("source='b' target='a'", "x", "0.5") +
                                                       edge("source='b' target='c'", "y", "2") +
                                                       edge("source='c' target='c'", "x", "3"))}},
           by_name},
          {{{"g.gml",
             "graph [ directed 1 node [ id 0 ] node [ id 1 ] node [ id 2 ]\n edge [ source 1 "
             "target 0 kind \"x\" size 0.5 ]\n"
             " edge [ source 1 target 2 kind \"y\" size 2 ] edge [ source 2 target 2 kind \"x\" "
             "size 3 ] ]"}},
           by_name},
          {{{"g.json",
             R"({"directed": true, "nodes": [0, 1, 2], "links": [[1, 0, {"kind": "x", "size": 0.5}],
           [1, 2, {"kind": "y", "size": 2}], [2, 2, {"kind": "x", "size": 3}]]})"}},
           by_name},
          {{{"edges.csv", "source;target;kind;size\nb;a;x;0,5\nb;c;y;2\nc;c;x;3\n"},
            {"nodes.csv", "id\na\nb\nc\n"}},
           by_name},
          {kTuParts, by_column},
          {{{"raw/num-node-list.csv", "3\n"},
            {"raw/num-edge-list.csv", "3\n"},
            {"raw/edge.csv", "1,0\n1,2\n2,2\n"},
            {"raw/edge-feat.csv", "x,0.5\ny,2\nx,3\n"}},
           "edge_labels: 1, edge_attributes: 2"}}) {
    const std::string name = files.begin()->first;
    INFO(name);
    const Reading whole = read_files(files, "", keys + ", directed: true, loops: true");
    CHECK(edge_text(whole.graphs.at(0)) == "1>0:x(0.5) 1>2:y(2) 2>2:x(3)");
    CHECK(whole.warnings == "");
    const Reading folded = read_files(files, "", keys);
    CHECK(edge_text(folded.graphs.at(0)) == "0-1:x(0.5) 1-2:y(2)");
    CHECK_CONTAINS(folded.warnings, "'loops: true'");
    CHECK(folded.graphs[0].adjacency == whole.graphs[0].adjacency);
    CHECK(read_files(files).graphs.at(0).details == nullptr);
  }
}

TEST_CASE("directed data that is folded names the key that keeps it") {
  CHECK_CONTAINS(
      read_file("g.graphml", graphml_with("directed", "<edge source='a' target='b'/>")).warnings,
      "'directed: true'");
  CHECK_CONTAINS(read_file("e.txt", "1 2\n2 1\n2 3\n").warnings, "'directed: true'");
  CHECK_CONTAINS(read_file("e.txt", "1 2 5\n2 1 6\n").warnings, "'directed: true'");
  CHECK(read_file("e.txt", "1 2 5\n2 1 6\n", "directed: true").warnings == "");
}

TEST_CASE("an edge that its format calls undirected stays so") {
  const std::string edges =
      "<edge source='a' target='b'/><edge source='c' target='b' directed='true'/>";
  CHECK(edge_text(read_file("g.graphml", graphml_with("undirected", edges), "directed: true")
                      .graphs.at(0)) == "0>1 1>0 2>1");
  const Reading undirected = read_file("g.g6", "Bw\n", "directed: true");
  CHECK(edge_text(undirected.graphs.at(0)) == "0-1 0-2 1-2");
  CHECK_CONTAINS(undirected.warnings, "no directions");
}

TEST_CASE(
    "listings of one edge with different labels give one result in any order, and a warning") {
  for (const std::string rows : {"a,b,x\nb,a,y\n", "a,b,y\nb,a,x\n"}) {
    const Reading reading = read_file("e.csv", "source,target,kind\n" + rows, "edge_labels: kind");
    CHECK(edge_text(reading.graphs.at(0)) == "0-1:y");
    CHECK_CONTAINS(reading.warnings, "conflicting labels");
  }
}

TEST_CASE("a part that is named and cannot be read is an error with its place") {
  CHECK_CONTAINS(
      refusal({{"e.csv", "source,target,size\na,b,1\nb,c,big\n"}}, "", "edge_attributes: size"),
      "e.csv:3");
  CHECK_CONTAINS(refusal({{"e.csv", "source,target,kind\na,b,x\n"}}, "", "edge_labels: knid"),
                 "did you mean 'kind'");
  Files cut_short = kTuParts;
  cut_short["S_edge_labels.txt"] = "x\n";
  CHECK_CONTAINS(refusal(cut_short, "", "edge_labels: 1"), "S_edge_labels.txt");
  CHECK_CONTAINS(refusal(kTuParts, "", "edge_labels: 2"), "the columns are 1 to 1");
}

Value inspected(const Sandbox& sandbox, const std::string& arguments) {
  const Outcome outcome = sandbox.shell("gromlet inspect --json " + arguments + " > facts.json");
  REQUIRE_MESSAGE(outcome.status == 0, outcome.error);
  return read_json(sandbox.path("facts.json"));
}

TEST_CASE("a graph field of real numbers is a response, and ratings in halves are classes") {
  const Sandbox sandbox;
  const auto with_values = [&](const std::vector<std::string>& values,
                               const std::string& keys = "") {
    std::string rows = "graph,source,target,y\n";
    for (std::size_t i = 0; i < values.size(); ++i) {
      rows += std::to_string(i) + ",a,b," + values[i] + "\n";
    }
    sandbox.write("e.csv", rows);
    const Value facts = inspected(sandbox, "e.csv " + keys);
    return facts.at("responses").brief() + " " +
           std::to_string(facts.at("classes").members().size());
  };
  CHECK(with_values({"0.25", "-1.5", "NA", "3"}) == "['y'] 0");
  CHECK(with_values({"0.25", "-1.5", "3"}, "--set class=y") == "[] 3");
  CHECK(with_values({"1.5", "2", "1.5", "2"}) == "[] 2");
  CHECK(with_values({"1", "2", "1", "2"}, "--set response=y") == "['y'] 0");
}

TEST_CASE("inspect finds edge labels unasked, and they leave its checksum alone") {
  const Sandbox sandbox;
  for (const auto& [name, bytes] : kTuParts) {
    sandbox.write("S/" + name, bytes);
  }
  const Value facts = inspected(sandbox, "S --set directed=true");
  CHECK(facts.at("distinct_edge_labels").brief() == "[2]");
  CHECK(facts.at("arcs").integer() == 2);
  sandbox.write("S/S_edge_labels.txt", "x\n");
  const Value damaged = inspected(sandbox, "S --set directed=true");
  CHECK_CONTAINS(damaged.at("warnings").brief(), "S_edge_labels.txt");
  CHECK(damaged.at("checksum").text() == facts.at("checksum").text());
}

}  // namespace
}  // namespace gromlet::testing
