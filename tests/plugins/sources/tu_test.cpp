#include <gromlet/random.hpp>

#include "plugins/sources/reading.hpp"

namespace gromlet::testing {
namespace {

/// A path with an isolated last node, and an edge. `changes` replace or add files.
Files tu_set(const Files& changes = {}) {
  Files parts = changes;
  parts.insert({{"A", "1, 2\n2, 1\n2, 3\n3, 2\n5, 6\n6, 5\n"},
                {"graph_indicator", "1\n1\n1\n1\n2\n2\n"},
                {"graph_labels", "-1\n1\n"}});
  Files files;
  for (const auto& [part, text] : parts) {
    files["T_" + part + ".txt"] = text;
  }
  return files;
}

constexpr const char* kPlainSet = "1=-1 | 1 2 3 4 | 1-2 2-3\n2=1 | 5 6 | 5-6";

TEST_CASE("tu: isolated nodes are kept, and classes keep their spelling") {
  CHECK(read_files(tu_set()).text() == kPlainSet);
  CHECK(read_files(tu_set({{"graph_labels", "not toxic\n01\n"}})).text() ==
        "1=not toxic | 1 2 3 4 | 1-2 2-3\n2=01 | 5 6 | 5-6");
}

TEST_CASE("tu: a class file takes the place of the graph labels, even of broken ones") {
  Files files = tu_set({{"graph_labels", "1\n"}});
  files["kinds.csv"] = "id,class\n2,1\n1,-1\n";
  CHECK(read_files(files, "", "classes: $/kinds.csv").text() == kPlainSet);
}

TEST_CASE("tu: line ends, a BOM and spacing change nothing") {
  const Files clean =
      tu_set({{"node_labels", "a, 1\nb, 1\na, 2\nc, 2\na, 1\na, 1\n"},
              {"node_attributes", "0.5, 1\n1.5, 2\n2.5, 3\n3.5, 4\n4.5, 5\n-5.5, 6\n"}});
  const std::string expected =
      "1=-1 | 1:a:1(0.5 1) 2:b:1(1.5 2) 3:a:2(2.5 3) 4:c:2(3.5 4) | 1-2 2-3\n"
      "2=1 | 5:a:1(4.5 5) 6:a:1(-5.5 6) | 5-6";
  const std::vector<std::function<std::string(const std::string&)>> habits = {
      [](auto& text) { return text; },
      [](auto& text) { return text.substr(0, text.size() - 1); },
      [](auto& text) { return replaced(text, "\n", "\r\n"); },
      [](auto& text) { return replaced(text, "\n", "\r"); },
      [](auto& text) { return "\xEF\xBB\xBF" + text; },
      [](auto& text) { return text + "\n \n"; },
      [](auto& text) { return replaced(text, ", ", ","); },
  };
  for (const auto& habit : habits) {
    Files saved = clean;
    for (auto& [name, text] : saved) {
      text = habit(text);
    }
    INFO(saved["T_node_attributes.txt"]);
    CHECK(read_files(saved).text() == expected);
  }
}

TEST_CASE("tu: an edge listed once, both ways or repeatedly is one edge") {
  for (const char* edges : {"1,2\n3,2\n5,6\n", "5,6\n1,2\n1,2\n2,1\n2,3\n6,5\n2,3\n"}) {
    CHECK(read_files(tu_set({{"A", edges}})).text() == kPlainSet);
  }
}

TEST_CASE("edges give the same matrix on both sides of the quick path for small graphs") {
  Random random(1);
  for (const int nodes : {2, 63, 64, 65}) {
    Matrix expected(nodes, nodes);
    std::vector<Edge> edges;
    for (int from = 0; from < nodes; ++from) {
      for (const int to : random.permutation(nodes)) {
        if (from != to && random.uniform() < 0.3) {
          edges.push_back({from, to});
          expected(from, to) = expected(to, from) = 1;
        }
      }
    }
    const Adjacency adjacency(nodes, edges);
    CHECK(adjacency.dense() == expected);
    edges.push_back({0, 0});  // A loop needs the general path.
    CHECK(Adjacency(nodes, edges) == adjacency);
  }
}

TEST_CASE("tu: columns can be chosen, and spreadsheets' numbers are read") {
  const Files files = tu_set({{"node_labels", "a;x\nb;x\na;y\nc;y\na;x\na;x\n"},
                              {"node_attributes", "0,5;1\n1,5;2\n2,5;3\n3,5;4\n4,5;5\n5,5;6\n"}});
  CHECK(read_files(files, "T_A.txt", "labels: 2, attributes: 1, limit: 1").text() ==
        "1=-1 | 1:x(0.5) 2:x(1.5) 3:y(2.5) 4:y(3.5) | 1-2 2-3");
  CHECK(read_files(files, "", "labels: 0, attributes: 0").text() == kPlainSet);
  CHECK_CONTAINS(refusal(files, "", "labels: 3"), "'labels' names column 3, but there are 2");
}

TEST_CASE("tu: conflicting weights and loops are reported") {
  const Reading reading =
      read_files(tu_set({{"A", "1,2\n2,1\n3,3\n5,6\n"}, {"edge_attributes", "2\n3\n1\n0.5\n"}}));
  CHECK(reading.text() == "1=-1 | 1 2 3 4 | 1-2:3\n2=1 | 5 6 | 5-6:0.5");
  CHECK_CONTAINS(reading.warnings, "conflicting weights");
  CHECK_CONTAINS(reading.warnings, "1 loop");
}

TEST_CASE("tu: graph ids may have gaps, and a graph's nodes need not be together") {
  const std::string gaps = "2\n2\n2\n2\n4\n4\n";
  const std::string expected = "2=x | 1 2 3 4 | 1-2 2-3\n4=y | 5 6 | 5-6";
  CHECK(read_files(tu_set({{"graph_indicator", gaps}, {"graph_labels", "x\ny\n"}})).text() ==
        expected);
  CHECK(read_files(tu_set({{"graph_indicator", gaps}, {"graph_labels", "a\nx\nb\ny\n"}})).text() ==
        expected);
  CHECK(read_files(tu_set({{"graph_indicator", "2\n1\n2\n1\n"}, {"A", "1,3\n2,4\n"}})).text() ==
        "1=-1 | 2 4 | 2-4\n2=1 | 1 3 | 1-3");
}

TEST_CASE("tu: files that disagree give the file and line") {
  CHECK_CONTAINS(refusal(tu_set({{"A", "1,2\n4,5\n"}})),
                 "T_A.txt:2: the edge joins graph 1 to graph 2");
  CHECK_CONTAINS(refusal(tu_set({{"A", "1,2\n\n6,7\n"}})), "T_A.txt:3: there is no node 7");
  CHECK_CONTAINS(refusal(tu_set({{"node_labels", "1\n2\n"}})),
                 "T_node_labels.txt:2: the file ends");
  CHECK_CONTAINS(refusal(tu_set({{"node_labels", "1\n1\n1\n1\n1\n1\n1\n"}})),
                 "T_node_labels.txt:7: the file goes on");
  CHECK_CONTAINS(refusal(tu_set({{"graph_labels", "1\n"}})),
                 "T_graph_labels.txt:1: the file has 1");
  CHECK_CONTAINS(refusal(tu_set({{"edge_attributes", "1\n"}})), "T_edge_attributes.txt:1");
}

TEST_CASE("tu: NaN and infinity name the graph and node") {
  CHECK_CONTAINS(refusal(tu_set({{"node_attributes", "1\n1\n1\n1\nnan\n1\n"}})),
                 "T_node_attributes.txt:5: graph 2, node 5");
  CHECK_CONTAINS(refusal(tu_set({{"edge_attributes", "1\n1\n1\n1\ninf\n1\n"}})),
                 "graph '2', node '5'");
}

TEST_CASE("tu: masses given as counts are rescaled") {
  const Files files = tu_set({{"node_attributes", "1,7\n1,7\n2,7\n4,7\n3,7\n3,7\n"}});
  CHECK(read_files(files, "", "mass: 1").text() ==
        "1=-1 | 1(7)*0.125 2(7)*0.125 3(7)*0.25 4(7)*0.5 | 1-2 2-3\n2=1 | 5(7) 6(7) | 5-6");
}

}  // namespace
}  // namespace gromlet::testing
