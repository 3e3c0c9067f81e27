#include <algorithm>
#include <gromlet/graph_details.hpp>
#include <gromlet/interfaces/writer.hpp>

#include "host/store/folder.hpp"
#include "support/components.hpp"
#include "support/files.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

/// With text that each format must escape, and one graph that has none of the optional parts.
std::vector<Graph> awkward_graphs() {
  const std::vector<std::string> words = {"<a & \"b\">", "x, y; z",    "]]>é中",
                                          "007",         "two\nlines", "#1"};
  Random random(1);
  std::vector<Graph> graphs = random_graphs(
      6, 3, 6, {.labels = 2, .attributes = 11, .weighted = true, .masses = true}, random);
  for (std::size_t index = 0; index < graphs.size(); ++index) {
    Graph& graph = graphs[index];
    graph.graph_class = graph.id = words[index];
    graph.split = "test";
    graph.node_ids.assign(words.begin(), words.begin() + graph.nodes());
    graph.labels.push_back(graph.node_ids);
  }
  Graph& bare = graphs[2];
  bare.adjacency = Adjacency(bare.nodes(), {});
  bare.mass.clear();
  bare.graph_class.reset();
  return graphs;
}

TEST_CASE("writers keep edge labels and attributes, arcs, loops, structures and responses") {
  Random random(2);
  for (const bool directed : {false, true}) {
    std::vector<Graph> graphs = {detailed_graph(5, directed, random),
                                 detailed_graph(6, directed, random),
                                 detailed_graph(4, directed, random)};
    graphs[0].edit_details().responses = {{"a <b>", 2}, {"id", -0.5}};
    graphs[1].edit_details().responses = {{"a <b>", 3}};
    for (const std::string format : {"tu", "graphml", "node-link"}) {
      INFO(format, directed);
      if (format != "tu") {
        graphs[0].edit_details().structure = random_matrix(5, 5, random);
        graphs[1].edit_details().coordinates = random_matrix(6, 2, random);
      }
      const Sandbox sandbox;
      host::Folder folder(sandbox.path());
      const auto writer = make<Writer>(format);
      writer->write(GraphSpan(graphs), "set" + writer->extension(), folder, context());
      const std::vector<Graph> read = read_graphs(
          "{edge_labels: true, edge_attributes: true, response: true, loops: true, path: '" +
          sandbox.path("set" + writer->extension()) + (directed ? "', directed: true}" : "'}"));
      REQUIRE(read.size() == 3);
      for (std::size_t i = 0; i < read.size(); ++i) {
        CHECK(read[i].details->fingerprint() == graphs[i].details->fingerprint());
        CHECK(std::ranges::is_permutation(read[i].details->responses, graphs[i].details->responses,
                                          {}, &GraphResponse::value, &GraphResponse::value));
      }
    }
  }
}

TEST_CASE("what a writer writes is read back the same") {
  const std::vector<Graph> graphs = awkward_graphs();
  for (const auto& [format, name] :
       {std::pair("tu", "set"), std::pair("graphml", "g.graphml"), std::pair("node-link", "g.json"),
        std::pair("node-link", "g.jsonl")}) {
    const std::string file = name;
    INFO(file);
    const Sandbox sandbox;
    host::Folder folder(sandbox.path());
    make<Writer>(format)->write(GraphSpan(graphs), file, folder, context());
    const std::vector<Graph> back = read_graphs(sandbox.path(file));
    REQUIRE(back.size() == graphs.size());
    for (std::size_t index = 0; index < graphs.size(); ++index) {
      const Graph& graph = graphs[index];
      CHECK(back[index].adjacency == graph.adjacency);
      CHECK(back[index].labels == graph.labels);
      CHECK(back[index].attributes == graph.attributes);
      CHECK(back[index].graph_class == graph.graph_class);
      CHECK(largest_difference(back[index].masses(), graph.masses()) < 1e-15);
      if (file != "set") {
        CHECK(back[index].id == graph.id);
        CHECK(back[index].node_ids == graph.node_ids);
        CHECK(back[index].split == graph.split);
      }
    }
  }
}

TEST_CASE("convert writes the documented files, and says what it loses") {
  const Sandbox sandbox;
  sandbox.write("e.csv", "source,target,weight,since\nann,bo,2,1999\n");
  const Outcome outcome = sandbox.shell("gromlet convert e.csv --to tu --out 'new dir/T/'");
  CHECK_CONTAINS(outcome.error, "has no ids");
  CHECK_CONTAINS(outcome.error, "since");
  CHECK(sandbox.read("new dir/T/T_A.txt") == "1, 2\n2, 1\n");
  CHECK(sandbox.shell("gromlet convert e.csv --to node-link --out e.json").status == 0);
  CHECK_CONTAINS(sandbox.read("e.json"),
                 R"("links":[{"source":"ann","target":"bo","weight":2.0}])");
}

TEST_CASE("convert replaces only when told to, and then wholly") {
  const Sandbox sandbox;
  sandbox.write("e.txt", "1 2 5\n");
  const std::string command = "gromlet convert e.txt --out T --to ";
  REQUIRE(sandbox.shell(command + "tu").status == 0);
  CHECK_CONTAINS(sandbox.shell(command + "tu --set weight=none").error, "--overwrite");
  CHECK(exists(sandbox.path("T/T_edge_attributes.txt")));
  CHECK(sandbox.shell(command + "tu --set weight=none --overwrite").status == 0);
  CHECK(!exists(sandbox.path("T/T_edge_attributes.txt")));
  CHECK_CONTAINS(sandbox.shell(command + "grapml").error, "did you mean 'graphml'?");
}

TEST_CASE("convert destroys neither its input nor other files in the folder") {
  const Sandbox sandbox;
  sandbox.write("e.txt", "1 2\n");
  for (const char* name : {"T/T_notes.txt", "T/T_notes.txt.old", "T/T_plot.png"}) {
    sandbox.write(name, name);
  }
  CHECK_CONTAINS(sandbox.shell("gromlet convert e.txt --to tu --out T --overwrite").error,
                 "T/T_notes.txt is no part of the new data; renamed to T_notes.txt.old.old");
  CHECK(sandbox.read("T/T_notes.txt.old.old") == "T/T_notes.txt");
  CHECK(sandbox.read("T/T_notes.txt.old") == "T/T_notes.txt.old");
  CHECK(sandbox.read("T/T_plot.png") == "T/T_plot.png");

  sandbox.write("classes.txt", "a\n");
  sandbox.shell(
      "mkdir parts; gromlet convert e.txt --to graphml --out parts/a.graphml; ln -s T link");
  CHECK_CONTAINS(
      sandbox.shell("cd parts; GROMLET_DATA=.. gromlet convert T --to tu --out ../T --overwrite")
          .error,
      "being converted");
  for (const std::string words :
       {"T --to tu --out ./T/", "e.txt --to graphml --out e.txt", "T/T_A.txt --to tu --out T",
        "link/T_A.txt --to tu --out T", "T --to graphml --out T/T_A.txt",
        "parts --to graphml --out parts/a.graphml",
        "e.txt --set classes=classes.txt --to graphml --out classes.txt"}) {
    INFO(words);
    CHECK_CONTAINS(sandbox.shell("gromlet convert --overwrite " + words).error, "being converted");
  }
  CHECK(sandbox.read("e.txt") == "1 2\n");
}

TEST_CASE("text that XML cannot hold is refused, and no file is left") {
  std::vector<Graph> graphs = awkward_graphs();
  graphs.back().id = "bell\a";
  const Sandbox sandbox;
  host::Folder folder(sandbox.path());
  CHECK_CONTAINS(input_error_of([&] {
                   make<Writer>("graphml")->write(GraphSpan(graphs), "g", folder, context());
                 }),
                 "control character");
  CHECK(!exists(sandbox.path("g")));
}

}  // namespace
}  // namespace gromlet::testing
