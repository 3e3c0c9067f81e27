#include "plugins/sources/reading.hpp"

namespace gromlet::testing {
namespace {

std::string table(const std::string& text, const std::string& settings = "") {
  return read_file("g.csv", text, settings).text();
}

std::string table_fault(const std::string& text, const std::string& settings = "") {
  return input_error_of([&] { table(text, settings); });
}

TEST_CASE("a class that changes within a graph is not dropped in silence") {
  const std::string rows = "graph,source,target,class\nm1,a,b,toxic\nm2,a,b,safe\nm1,b,c,";
  CHECK(read_file("e.csv", rows + "toxic\n").warnings.empty());
  CHECK_CONTAINS(read_file("e.csv", rows + "Toxic\n").warnings,
                 "e.csv:4: 'class' is 'Toxic' here, but not in this graph's first row");
}

TEST_CASE("networkx's tuples are nodes") {
  for (const char* line_end : {"\n", " {}\n"}) {
    const Reading grid = read_file(
        "grid.edgelist", replaced("(0, 0) (1, 0)\n(0, 0) ((0, 1), 'a')\n", "\n", line_end));
    CHECK(grid.graphs.at(0).node_ids ==
          std::vector<std::string>{"(0, 0)", "(1, 0)", "((0, 1), 'a')"});
    CHECK(grid.graphs.at(0).adjacency.edge_count() == 2);
  }
  CHECK(read_file("g.csv", "source,target\n(R) acid,b\n").graphs.at(0).node_id(0) == "(R) acid");
}

TEST_CASE("edge-table: every way to save one table gives one graph") {
  for (const char* text : {
           "source,target,weight\n1,2,0.5\n2,3,1250\n",
           "Source;TARGET;Weight\r\n1;2;0,5\r\n2;3;1.250\r\n",
           "sep=;\nfrom;to;weight\n1;2;0,5\n2;3;1250",
           "\"src\"\t\"dst\"\t\"Edge Weight\"\n\"1\"\t\"2\"\t\"0.5\"\n2\t3\t1,250\n",
           "My net,,\ntoday\n,,\n\nfrom , to , weight\n1,2,\"0,5\"\n,,\n2,3,1250\n\n",
           ",weight,target,source,\n0,.5,2,1,\n1,1.25e3,3,2,\n",
           "source,target,weight\n1,2,0.5\nsource,target,weight\n2,3,1 250\n",
           "person,friend,weight\n1,2,0.5\n2,3,1250\n",
           "# a comment, with a \" in it\n1 2 0.5 # more\n\n% too\n2   3\t1250\n",
           "# source target weight\n1 2 0,5\n2 3 1250\n",
           "1 2 0,5\n2 3 1250,0\n",
           "Title\n1|2|0.5\n2|3|1250\n",
           "1 2 {'weight': 0.5, 'n': 'a, b: c'}\n2 3 {'p': (1, 2), 'weight': np.int64(1250)}\n",
       }) {
    INFO(std::string(text));
    CHECK(table(text) == "g | 1 2 3 | 1-2:0.5 2-3:1250");
  }
}

TEST_CASE("edge-table: names stay as they are written") {
  CHECK(table("source,target\n\"Doe, \"\"J\"\"\",#tag\n#tag,007\n\"Buzz\" A,7\n") ==
        "g | Doe, \"J\" #tag 007 \"Buzz\" A 7 | Doe, \"J\"-#tag #tag-007 \"Buzz\" A-7");
  CHECK(table("Ann Lee,Bo Li\nBo\u00A0Li,Cy\n") == "g | Ann Lee Bo Li Cy | Ann Lee-Bo Li Bo Li-Cy");
}

TEST_CASE("edge-table: where a file is ambiguous, the message names the setting") {
  CHECK_CONTAINS(table_fault("a;b;1,250\nb;c;2\n"),
                 "g.csv:1: graph 'g', edge from node 'a' to 'b'");
  CHECK_CONTAINS(table_fault("a;b;1,250\nb;c;2\n"), "set 'decimal'");
  CHECK(table("a;b;1,250\nb;c;2\n", "decimal: comma") == "g | a b c | a-b:1.25 b-c:2");
  CHECK(table("a;b;1,250\nb;c;2\n", "decimal: point") == "g | a b c | a-b:1250 b-c:2");
  CHECK_CONTAINS(table_fault("a;b;0.5\nb;c;0,5\n"), "use one mark throughout");

  CHECK_CONTAINS(table_fault("boss,aide\nann,bo\n"), "set 'header'");
  CHECK(table("boss,aide\nann,bo\n", "header: true") == "g | ann bo | ann-bo");
  CHECK(table("boss,aide\nann,bo\n", "header: false") == "g | boss aide ann bo | boss-aide ann-bo");
  CHECK(table("boss,aide\nann,bo\n", "source: Aide, target: boss") == "g | bo ann | bo-ann");
  CHECK(read_file("g.csv", "0,1,1\n1,0,0\n1,0,0\n").format == "matrix");
  for (const char* nodes : {"id,age\n1,30\n2,40\n", "graph,id,kind,age\ng,a,x,30\ng,b,y,40\n",
                            ",id,age\n0,a,30\n1,b,40\n"}) {
    CHECK_CONTAINS(table_fault(nodes), "table of nodes");
  }
  CHECK(table("7,1,2\n8,1,3\n", "graph: 1") == "7 | 1 2 | 1-2\n8 | 1 3 | 1-3");
}

TEST_CASE("edge-table: broken rows give their line") {
  CHECK_CONTAINS(table_fault("source,target\n\"a\nb\",c\nd,e,f\n"),
                 "g.csv:4: this row has 3 fields");
  CHECK_CONTAINS(table_fault("source,target\na,b\nc,\n"), "g.csv:3: an edge needs two nodes");
  CHECK_CONTAINS(table_fault("source,target\na,b\n\"c,d\n"),
                 "g.csv:3: a quoted field is never closed");
  CHECK_CONTAINS(table_fault("1 2 0.5\n2 3 (2)\n"), "expected a number, found '(2)'");
  CHECK_CONTAINS(table_fault("1 2 0.5\n2 3 x\n"), "g.csv:2");
  CHECK_CONTAINS(table_fault("source,target\n"), "holds no graph");
}

TEST_CASE("edge-table: a column that is constant in each graph is its class") {
  const std::string text = "graph,source,target,class,site\nx,1,2,p,n\ny,1,2,q,s\nx,2,3,p,n\n";
  CHECK(table(text) == "x=p | 1 2 3 | 1-2 2-3\ny=q | 1 2 | 1-2");
  CHECK(table(text, "class: site") == "x=n | 1 2 3 | 1-2 2-3\ny=s | 1 2 | 1-2");
}

TEST_CASE("edge-table: one table of nodes may serve every graph") {
  const Reading reading = read_files(
      {{"e.csv", "graph,source,target\nx,1,2\ny,2,3\n"}, {"people.csv", "Key;Type\n1;a\n2;b\n"}},
      "e.csv", "nodes: $/people.csv, node: key");
  CHECK(reading.text() == "x | 1:a 2:b | 1-2\ny | 2:b 3: | 2-3");
  CHECK_CONTAINS(reading.warnings, "only the edges name");
}

TEST_CASE("directed edges, parallel edges and loops follow one rule, with warnings") {
  const Reading reading = read_file("g", "a b 1\nb a 4\nb c 2\nb c 2\nc c 1\n");
  CHECK(reading.text() == "g | a b c | a-b:4 b-c:2");
  for (const char* warning : {"directed", "1 parallel", "1 loop", "conflicting weights"}) {
    CHECK_CONTAINS(reading.warnings, warning);
  }
  CHECK(read_file("g", "a b\nb c\n").warnings.empty());
  CHECK(read_file("g", "a b\nb a\nb c\nc b\n").warnings.empty());
}

}  // namespace
}  // namespace gromlet::testing
