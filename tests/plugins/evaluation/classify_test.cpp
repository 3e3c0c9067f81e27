#include <algorithm>
#include <cmath>
#include <set>

#include "experiment.hpp"

namespace gromlet::testing {
namespace {

using GraphIds = std::set<std::string>;

std::vector<Record> predictions_of(const Experiment& experiment, const std::string& method = "m") {
  return experiment.records("out/" + method + "/test_predictions.csv",
                            {"graph", "predicted", "class", "repeat", "fold"});
}

/// For each fold, the graphs that it may fit on, as the spies would list them.
std::set<GraphIds> allowed_sights(const std::vector<Record>& rows, int folds, bool transductive) {
  std::set<GraphIds> sights;
  for (int fold = 0; fold < folds; ++fold) {
    GraphIds ids;
    for (const Record& row : rows) {
      if (row.at("fold") != std::to_string(fold)) {
        ids.insert(row.at("graph"));
      } else if (transductive) {
        ids.insert(row.at("graph") + "?");
      }
    }
    sights.insert(ids);
  }
  return sights;
}

std::set<GraphIds> sights_of(const Experiment& experiment, const std::string& event) {
  std::set<GraphIds> sights;
  for (const auto& ids : experiment.logged(event)) {
    sights.emplace(ids.begin(), ids.end());
  }
  return sights;
}

TEST_CASE_FIXTURE(Experiment,
                  "folds are stratified, new in each repeat, and equal for all methods") {
  results(R"(
data: {use: paths, graphs: 30, classes: [a, a, b]}
methods: {m: spy-distance, k: spy-kernel}
tasks: [{use: classify, folds: 5, repeats: 2}])");
  const std::vector<Record> rows = predictions_of(*this);
  const std::vector<Record> others = predictions_of(*this, "k");
  REQUIRE(rows.size() == 60);
  std::map<std::string, int> counts;
  int moved = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    CHECK(rows[i].at("graph") == std::to_string(i % 30 + 1));
    CHECK(rows[i].at("fold") == others.at(i).at("fold"));
    ++counts[rows[i].at("class") + rows[i].at("repeat") + rows[i].at("fold")];
    moved += rows[i].at("fold") != rows[i % 30].at("fold") ? 1 : 0;
  }
  for (const auto& [place, count] : counts) {
    CHECK(count == (place[0] == 'a' ? 4 : 2));
  }
  CHECK(moved > 15);
}

TEST_CASE_FIXTURE(Experiment, "the metrics are those of the written predictions") {
  // Size gives the class away, but for the '=b' among the small graphs.
  const Value found = metrics(R"(
data: {use: paths, graphs: 40, nodes: [3, 3, 3, 3, 8], classes: [-1, -1, -1, '=b', '=b']}
methods: {m: spy-distance}
tasks: [{use: classify, folds: 3}])");
  CHECK(found.at("confusion").brief() == "[[24, 0], [8, 8]]");
  CHECK(found.at("classes").items().at(0).text() == "-1");
  CHECK(found.at("balanced_accuracy").real() == 0.75);
  CHECK(found.at("majority").real() == 0.6);
  CHECK(found.at("protocol").text() == "inductive");
  CHECK_FALSE(contains(read("out/m/test_predictions.csv"), ",=b"));

  std::map<std::string, std::pair<double, double>> right_of;
  for (const Record& row : predictions_of(*this)) {
    right_of[row.at("fold")].first += row.at("predicted") == row.at("class") ? 1 : 0;
    ++right_of[row.at("fold")].second;
  }
  double mean = 0;
  double mean_square = 0;
  for (const auto& [fold, counts] : right_of) {
    mean += counts.first / counts.second / 3;
    mean_square += std::pow(counts.first / counts.second, 2) / 3;
  }
  CHECK(found.at("accuracy").real() == doctest::Approx(mean));
  CHECK(found.at("accuracy_spread").real() ==
        doctest::Approx(std::sqrt(mean_square - mean * mean)));
}

TEST_CASE_FIXTURE(Experiment,
                  "fitting sees the training fold, or all graphs less the test classes") {
  for (const bool transductive : {false, true}) {
    const std::string protocol = transductive ? "transductive" : "inductive";
    const Value found = metrics(R"(
data: {use: paths}
features: [spy-features]
methods: {m: {use: spy-kernel, memorize: true}}
tasks: [{use: classify, folds: 4, protocol: )" +
                                protocol + "}]");
    const auto allowed = allowed_sights(predictions_of(*this), 4, transductive);
    CHECK(sights_of(*this, "features") == allowed);
    CHECK(sights_of(*this, "fit") == allowed);
    CHECK(found.at("protocol").text() == protocol);
    // It would score 1 if a test graph ever came with its class.
    CHECK(found.at("accuracy").real() == 0.5);
  }
}

TEST_CASE_FIXTURE(Experiment, "a given split is kept, and graphs without a class are predicted") {
  const std::string rest = "methods: {m: spy-kernel}\ntasks: [classify]";
  const Value found = metrics(
      "data: {use: paths, graphs: 9, classes: [a, b, a, b, a, b, a, b, '-'],\n"
      "       splits: [train, train, train, train, valid, valid, test, test, test]}\n" +
      rest);
  CHECK(found.at("split").text() == "given");
  CHECK(found.at("confusion").brief() == "[[1, 0], [0, 1]]");
  CHECK(sights_of(*this, "fit") == std::set<GraphIds>{{"1", "2", "3", "4", "5", "6"}});
  const std::vector<Record> rows = predictions_of(*this);
  REQUIRE(rows.size() == 3);
  CHECK(rows[2].at("predicted") == "a");
  CHECK_CONTAINS(error("data: {use: paths, splits: [train, test, '-']}\n" + rest),
                 "graph '3' is in none of train, valid and test");

  const Value crossed = metrics(R"(
data: {use: paths, graphs: 25, classes: [a, b, a, b, a, b, a, '-'], splits: [train, train, test]}
methods: {m: spy-kernel}
tasks: [{use: classify, folds: 3}])");
  CHECK(crossed.at("split").text() == "cross-validation");
  CHECK(crossed.at("confusion").brief() == "[[13, 0], [0, 9]]");
  CHECK(predictions_of(*this).at(7).at("predicted") == "b");
}

TEST_CASE_FIXTURE(Experiment, "group_isomorphic keeps copies in one fold") {
  // Neighbouring sizes have different classes, so only a graph's copies can give it away.
  const Value found = results(R"(
data: {use: paths, graphs: 48, nodes: [3, 4, 5, 6, 7, 8, 9, 10]}
methods: {m: spy-distance}
tasks: [{use: classify, folds: 4, neighbors: 1, group_isomorphic: {sweep: [false, true]}}])");
  CHECK(metric(found.items().at(0), "accuracy") == 1);
  CHECK(metric(found.items().at(1), "accuracy") < 0.5);
  const std::vector<Record> rows = predictions_of(*this, "m/1");
  for (std::size_t i = 10; i < rows.size(); ++i) {
    CHECK(rows[i].at("fold") == rows[i - 8].at("fold"));
  }
}

TEST_CASE_FIXTURE(Experiment, "many classes that are each smaller than the folds are validated") {
  const Value found = metrics(R"(
data: {use: paths, graphs: 54, nodes: [2, 3, 4, 5, 6, 7], classes: [a, b, c, d, e, f]}
methods: {m: spy-distance}
tasks: [classify])");
  CHECK(found.at("accuracy").real() == 1);
  CHECK_CONTAINS(messages(), "some of the 10 folds test none of it");
}

TEST_CASE_FIXTURE(Experiment, "classes that cannot be cross-validated get a clear error") {
  const auto error_on = [&](const std::string& data, const std::string& task = "classify") {
    return error("data: {use: paths, " + data + "}\nmethods: {m: spy-distance}\ntasks: [" + task +
                 "]");
  };
  CHECK_CONTAINS(error_on("graphs: 12"), "too few graphs for 10 folds");
  CHECK_CONTAINS(error_on("classes: a"), "have the one class 'a'");
  CHECK_CONTAINS(error_on("classes: '-'"), "no graph has a class");
  CHECK_CONTAINS(error_on("graphs: 5, classes: [0.1, 0.25, 3.5, 7, 7]"), "real-valued");
  CHECK_CONTAINS(error_on("graphs: 24", "{use: classify, group_isomorphic: true}"),
                 "only 4 are not copies");
  CHECK_CONTAINS(error_on("graphs: 24", "{use: classify, classifier: own}"),
                 "needs a dictionary that learns classes");
}

TEST_CASE_FIXTURE(Experiment, "neighbours are looked up in a matrix that the run has made") {
  results(R"(
data: {use: paths, limit: 12}
methods: {m: {use: spy-distance, log_solves: true}}
tasks: [{use: classify, folds: 3}, neighbors])");
  CHECK(logged("solve").size() == 12 * 13 / 2);
}

TEST_CASE_FIXTURE(Experiment, "tune picks within each fold, and a matrix of labels is made once") {
  const Value found = results(R"(
data: {use: paths}
features: [labels]
methods: {m: {use: spy-distance, blind: {tune: [true, false]}}}
tasks:
  - {use: classify, folds: {sweep: [3, 4]}, classifier: {tune: [svm, neighbors]}}
  - neighbors)");
  CHECK(logged("matrix").size() == 2);
  CHECK(metric(found.items().at(0), "accuracy") == 1);
  const Value folds = read_json(path("out/m/0/folds.json"));
  REQUIRE(folds.items().size() == 3);
  for (const Value& fold : folds.items()) {
    CHECK_FALSE(fold.at("chosen").at("methods.m.blind").boolean());
  }
  CHECK(found.items().at(0).at("parameters").at("blind").find("tune") != nullptr);

  // The task without folds says how it chose.
  CHECK_CONTAINS(messages(), "'tune' used the labelled graphs");
  CHECK_FALSE(found.items().at(2).at("parameters").at("blind").boolean());

  REQUIRE(shell("gromlet run out/pipeline.yaml --out again").status == 0);
  CHECK(read("again/m/0/folds.json") == read("out/m/0/folds.json"));
}

TEST_CASE_FIXTURE(Experiment, "a scaler is fitted for each fold, and so is the matrix after it") {
  results(R"(
data: {use: paths, nodes: [3, 4, 5, 7, 11, 13, 17]}
features: [degree, standardize]
methods: {m: spy-distance}
tasks: [{use: classify, folds: 3, neighbors: {sweep: [1, 3]}}])");
  CHECK(logged("matrix").size() == 3);
}

TEST_CASE_FIXTURE(Experiment, "each pair is solved once for all folds and kernels of a distance") {
  const std::string rest = R"(
data: {use: paths, graphs: 12, nodes: [3, 8, 4, 9, 5, 11, 3, 13, 4, 17]}
methods:
  tuned:
    {use: distance-kernel, distance: {use: spy-distance, log_solves: true},
     scale: {tune: [auto, 1, 3]}, repair: {sweep: [false, true]}}
  plain: {use: spy-distance, log_solves: true}
tasks: [{use: classify, folds: 3}])";
  constexpr std::size_t kPairs = 12 * 13 / 2;
  for (const Value found = results("features: [labels]" + rest);
       const Value& result : found.items()) {
    CHECK(metric(result, "accuracy") > 0.8);
  }
  CHECK(logged("solve").size() == kPairs);
  results("features: [degree, standardize]" + rest);
  CHECK(logged("solve").size() == 3 * kPairs);
}

TEST_CASE_FIXTURE(Experiment, "what a fold remembered spares no work outside the folds") {
  // Only one process would have it. The last fold, of the unlabelled graphs, sees what 'cluster'
  // does.
  results(R"(
data: {use: paths, classes: [a, b, a, b, '-']}
methods: {m: {use: spy-kernel, memorize: true}}
tasks: [{use: classify, folds: 2, protocol: transductive}, cluster, neighbors])");
  CHECK(logged("fit").size() == 4);
}

TEST_CASE_FIXTURE(Experiment, "nested choices are named once each") {
  const Value found = results(R"(
data: paths
methods: {m: {sweep: [{use: spy-distance, blind: {sweep: [true, false]}}, spy-kernel]}}
tasks: [cluster])");
  CHECK(found.items().at(1).at("sweep").at("methods.m").text() == "spy-distance");
  CHECK_CONTAINS(read("out/report.html"), ">use=spy-distance, blind=false<");
}

TEST_CASE_FIXTURE(Experiment,
                  "tune does not prefer a method that has learned the classes by heart") {
  const Value found = metrics(R"(
data: {use: paths}
methods: {m: {use: spy-kernel, memorize: {tune: [true, false]}}}
tasks: [{use: classify, folds: 3, inner_folds: 2}])");
  CHECK(found.at("accuracy").real() == 1);
}

TEST_CASE_FIXTURE(Experiment, "what cannot be tuned is a mistake in the pipeline") {
  const std::string message = error(R"(
seed: {tune: [1, 2]}
data: {use: paths}
methods: {m: {use: fgw, alpha: {tune: [0.5, 7]}}, k: spy-kernel}
tasks: [{use: classify, folds: {tune: [3, 5]}}])");
  CHECK_CONTAINS(message, "'seed' cannot be tuned");
  CHECK_CONTAINS(message, "pipeline.yaml:5:45");
  CHECK_CONTAINS(message, "classify cannot tune 'folds'");
  CHECK_CONTAINS(error(R"(
data: {use: paths, classes: '-'}
methods: {m: {use: fgw, alpha: {tune: [0.5, 1]}}}
tasks: [matrix])"),
                 "use 'sweep' in place of 'tune'");
}

}  // namespace
}  // namespace gromlet::testing
