// Results that say nothing get one warning, and its cure works.

#include <fmt/core.h>

#include "experiment.hpp"
#include "support/components.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

struct Flawed : Experiment {
  Value run_on_set(const std::string& method, const std::string& task) const {
    return metrics(
        fmt::format("data: {{path: set}}\nmethods: {{m: {}}}\ntasks: [{}]", method, task));
  }

  /// How often the last run's messages say it.
  int times_said(const std::string& words) const {
    const std::string all = messages();
    int times = 0;
    for (auto at = all.find(words); at != std::string::npos; at = all.find(words, at + 1)) {
      ++times;
    }
    return times;
  }

  void check_cure(const std::string& flaw, const std::string& task, const std::string& flawed,
                  const std::string& advice, const std::string& cured) const {
    run_on_set(flawed, task);
    CHECK_MESSAGE(times_said(flaw) == 1, flawed, "\n", messages());
    CHECK_CONTAINS(messages(), advice);
    run_on_set(cured, task);
    CHECK_MESSAGE(times_said(flaw) == 0, cured, "\n", messages());
  }
};

std::vector<Graph> one_and_three_blocks(int seed = 1) {
  return read_graphs(
      fmt::format("{{use: sbm, graphs: 60, nodes: [15, 25], blocks: [1, 3], seed: {}}}", seed));
}

std::vector<Graph> with_attributes_of_size(double size) {
  Random random(2);
  std::vector<Graph> graphs = random_graphs(30, 6, 12, {.attributes = 12}, random);
  for (Graph& graph : graphs) {
    for (double& value : graph.attributes.values()) {
      value *= size;
    }
  }
  return graphs;
}

TEST_CASE_FIXTURE(Flawed, "dictionaries part two kinds of graph in any unit of weight") {
  for (const double unit : {1e-7, 1.0, 1e5}) {
    std::vector<Graph> graphs = one_and_three_blocks();
    for (Graph& graph : graphs) {
      graph = reweighted(graph, unit);
    }
    write_graphs("set", graphs);
    for (const std::string method : {"frame", "ss-frame", "online-frame"}) {
      INFO(method, " at ", unit);
      CHECK(run_on_set(method, "cluster").at("ari").real() == 1);
      CHECK(times_said("m: the") + times_said("m: some") == 0);
    }
  }
}

TEST_CASE_FIXTURE(Flawed, "one outlier is named, and takes no atom") {
  std::vector<Graph> graphs = one_and_three_blocks();
  graphs.push_back(complete_graph(200));
  graphs.back().graph_class = "1";
  write_graphs("set", graphs);

  CHECK(run_on_set("frame", "cluster").at("ari").real() > 0.9);

  run_on_set("fgw", "cluster");
  CHECK_CONTAINS(messages(), "only graph '61'; leave those out of the data, or set 'clusters: 3'");
  CHECK(run_on_set("fgw", "{use: cluster, clusters: 3}").at("ari").real() > 0.7);
  CHECK(times_said("warning") == 0);
  graphs.pop_back();
  write_graphs("set", graphs);
  CHECK(run_on_set("fgw", "cluster").at("ari").real() > 0.9);
}

TEST_CASE_FIXTURE(Flawed, "many groups that share nothing are all found") {
  Random random(3);
  std::vector<Graph> graphs = random_graphs(800, 6, 10, {.labels = 2}, random);
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    graphs[i].graph_class = std::to_string(i % 8);
    for (std::string& label : graphs[i].labels[0]) {
      label += *graphs[i].graph_class;
    }
  }
  write_graphs("set", graphs);
  CHECK(run_on_set("wl", "cluster").at("ari").real() == 1);
  CHECK(times_said("warning") == 0);
}

TEST_CASE_FIXTURE(Flawed, "graphs that a method sees as one") {
  std::vector<Graph> graphs;
  for (int i = 0; i < 24; ++i) {
    Graph& graph = graphs.emplace_back(complete_graph(4));
    graph.graph_class = std::to_string(i % 2);
    graph.labels = {std::vector(4, *graph.graph_class)};
  }
  write_graphs("set", graphs);
  const std::string blind = "{use: frame, features: []}";
  check_cure("fill only 1 of 2 clusters", "cluster", blind, "'features' that differ", "frame");
  check_cure("nearly the same posterior", "fit", blind, "'features' that differ", "frame");
  check_cure("no better than chance", "{use: classify, folds: 3}", "{use: wl, features: [degree]}",
             "try other 'features'", "wl");
  check_cure("nearly 1 between most graphs", "matrix", "{use: wl, features: [degree]}",
             "'features' that tell graphs apart", "wl");
}

TEST_CASE_FIXTURE(Flawed, "flat posteriors and unused atoms") {
  write_graphs("set", one_and_three_blocks());
  check_cure("nearly the same posterior", "fit", "{use: frame, generation: {sigma: 1e-9}}",
             "leave 'sigma' to auto", "frame");

  std::vector<Graph> two_shapes;
  two_shapes.reserve(40);
  for (int i = 0; i < 40; ++i) {
    two_shapes.push_back(complete_graph(3 + 4 * (i % 2)));
  }
  write_graphs("set", two_shapes);
  check_cure("atoms are unused", "fit", "{use: frame, atoms: 4}", "lower 'atoms'",
             "{use: frame, atoms: 2}");
}

TEST_CASE_FIXTURE(Flawed, "kernels that are nearly all 0 or all 1") {
  write_graphs("set", with_attributes_of_size(30));
  check_cure("nearly 0 between", "matrix", "{use: flg, features: [attributes]}",
             "raise 'eta' and 'gamma', as to 1 and 1, and put 'standardize'",
             "{use: flg, eta: 1, gamma: 1, features: [attributes, standardize]}");
  check_cure("nearly 0 between", "fit", "wl", "[{use: degree, weighted: false}]",
             "{use: wl, features: [{use: degree, weighted: false}]}");
  for (const auto& [scale, flaw] : {std::pair("1e-3", "nearly 0"), {"1e9", "nearly 1"}}) {
    check_cure(flaw, "matrix", fmt::format("{{use: distance-kernel, scale: {}}}", scale),
               "set 'scale: auto'", "distance-kernel");
  }
}

TEST_CASE_FIXTURE(Flawed, "an indefinite kernel") {
  Random random(1);
  write_graphs("set", random_graphs(60, 5, 9, {}, random));
  check_cure("indefinite", "fit", "{use: distance-kernel, distance: {alpha: 1}}",
             "set 'repair: true'", "{use: distance-kernel, distance: {alpha: 1}, repair: true}");
}

TEST_CASE_FIXTURE(Flawed, "scores on classes that were dealt at random") {
  Random random(4);
  std::vector<Graph> graphs = random_graphs(90, 6, 10, {.labels = 2}, random);
  for (Graph& graph : graphs) {
    graph.graph_class = std::to_string(random.below(2));
  }
  write_graphs("set", graphs);
  for (const std::string task : {"classify", "cluster", "neighbors"}) {
    run_on_set("wl", task);
    CHECK_MESSAGE(times_said("no better than") == 1, task, "\n", messages());
  }
}

TEST_CASE_FIXTURE(Flawed,
                  "flg on raw attributes of proteins" * doctest::test_suite("needs real data")) {
  if (const auto folder = real_data("tu/ENZYMES")) {
    write_graphs("set", read_graphs("{limit: 100, path: '" + *folder + "'}"));
    check_cure("nearly 0 between", "matrix", "{use: flg, features: [attributes]}", "'standardize'",
               "{use: flg, eta: 1, gamma: 1, features: [attributes, standardize]}");
  }
}

}  // namespace
}  // namespace gromlet::testing
