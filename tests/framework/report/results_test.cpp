// What follows from results alone: the tables, the sweep curves and the confusion matrix.

#include "core/yaml.hpp"
#include "inspection.hpp"
#include "report/comparison.hpp"
#include "report/html_table.hpp"
#include "report/result_figures.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

/// Each line is a method, its sweep, its task's parameters and its metrics.
Value results_of(const std::string& lines) {
  Value results = Value::list();
  for (const Value list = parse_yaml(lines, "results"); const Value& line : list.items()) {
    const std::vector<Value>& fields = line.items();
    results.append(Value::map({{"method", fields.at(0)},
                               {"task", "rate"},
                               {"sweep", fields.at(1)},
                               {"task_parameters", fields.at(2)},
                               {"metrics", fields.at(3)},
                               {"seconds", 1.5}}));
  }
  return results;
}

const char* const kSweptResults = R"(
- [é, {methods.é.k: 8}, {}, {folds: 3, accuracy: 0.9, accuracy_spread: 0.05, majority: 0.5}]
- [é, {methods.é.k: 2}, {}, {folds: 3, accuracy: 0.7, accuracy_spread: 0.1, majority: 0.5}]
- [other, {}, {}, {accuracy: 0.8, majority: 0.5, classes: [a, b]}]
)";

TEST_CASE("the terminal table has each score beside its chance level") {
  CHECK(report::terminal_tables(results_of(kSweptResults), 100) ==
        "rate\n"
        "  method  setting       accuracy  majority  folds  seconds\n"
        "  é       k=8      0.900 ± 0.050     0.500      3     1.50\n"
        "  é       k=2      0.700 ± 0.100     0.500      3     1.50\n"
        "  other                    0.800     0.500      -     1.50\n\n");
  CHECK_CONTAINS(report::terminal_tables(results_of(kSweptResults), 45),
                 "0.500\n\n  method  setting  folds  seconds\n  é       k=8          3     1.50\n");
}

TEST_CASE("the page's table marks the best score and the chance level") {
  const Value results = results_of(kSweptResults);
  const std::string table = report::html_table(report::by_task(results).front(), 2);
  CHECK(all_between(table, "<b>", "</b>") == std::vector<std::string>{"0.900 ± 0.050"});
  CHECK(all_between(table, "width:", "%") == std::vector<std::string>{"90.0", "70.0"});
  CHECK(occurrences(table, "left:50.0%") == 2);
  CHECK_CONTAINS(table, "The first 2 of 3 results");
}

TEST_CASE("scores compete only on the same data") {
  const Value results = results_of(R"(
- [m, {data.name: easy}, {}, {accuracy: 0.9}]
- [m, {data.name: hard}, {}, {accuracy: 0.3}]
- [m, {data.name: alone}, {}, {accuracy: 1}]
- [n, {data.name: easy}, {}, {accuracy: 0.8}]
- [n, {data.name: hard}, {}, {accuracy: 0.4}]
)");
  CHECK(all_between(report::html_table(report::by_task(results).front(), 5), "<b>", "</b>") ==
        std::vector<std::string>{"0.900", "0.400"});
}

TEST_CASE("a single split has no spread") {
  const Value results = results_of("- [m, {}, {}, {folds: 1, accuracy: 0.9, accuracy_spread: 0}]");
  CHECK_FALSE(contains(report::terminal_tables(results, 100), "±"));
  CHECK_FALSE(contains(report::html_table(report::by_task(results).front(), 1), "±"));
}

TEST_CASE("a task's own chance level comes before the usual one") {
  const Value results = results_of(R"(
- [m, {}, {}, {accuracy: 0.9, majority: 0.6, accuracy_chance: 0.25, auc: 0.8, auc_chance: 0.4}]
- [n, {}, {}, {accuracy: 0.9, majority: 0.6, auc: 0.8}]
)");
  CHECK(all_between(report::html_table(report::by_task(results).front(), 2), "left:", "%") ==
        std::vector<std::string>{"25.0", "40.0", "60.0", "50.0"});
}

TEST_CASE("two listings of a task are told apart by their parameters") {
  const Value results = results_of(R"(
- [m, {}, {folds: 5, protocol: inductive}, {}]
- [m, {}, {folds: 5, protocol: transductive}, {}]
)");
  const auto settings = report::settings_of(report::by_task(results).front());
  CHECK(report::setting_text(settings.at(0)) == "protocol=inductive");
  CHECK(report::setting_text(settings.at(1)) == "protocol=transductive");
}

TEST_CASE("a swept component is labelled by its name first") {
  const Value results = results_of("- [m, {methods.m: {q: 1, use: fgw}}, {}, {error: 1}]");
  CHECK(report::setting_text(report::swept_values(results.items().front())) == "use=fgw {q: 1}");
}

TEST_CASE("a sweep's curve runs along the swept value, with spread and chance") {
  const Value results = results_of(kSweptResults);
  const report::TaskResults task = report::by_task(results).front();
  CHECK(report::swept_keys(task) == std::vector<std::string>{"k"});
  const Figure figure = report::sweep_figure(task, "k");
  REQUIRE(figure.panels.size() == 1);
  const std::vector<Curve>& curves = std::get<CurvePlot>(figure.panels[0].plot).curves;
  REQUIRE(curves.size() == 2);
  CHECK(curves[0].x == std::vector<double>{2, 8});
  CHECK(curves[0].y == std::vector{0.7, 0.9});
  CHECK(curves[0].spread == std::vector{0.1, 0.05});
  CHECK(curves[1].baseline);
  CHECK(curves[1].y == std::vector{0.5, 0.5});
}

TEST_CASE("a second swept value splits the curves, and words get places on the axis") {
  const Value results = results_of(R"(
- [m, {methods.m.use: a, tasks.0.q: 1}, {}, {error: 1, graphs: 9}]
- [m, {methods.m.use: a, tasks.0.q: 2}, {}, {error: 2, graphs: 9}]
- [m, {methods.m.use: b, tasks.0.q: 1}, {}, {error: 3, graphs: 9}]
- [m, {methods.m.use: b, tasks.0.q: 2}, {}, {error: 4, graphs: 9}]
)");
  const Figure figure = report::sweep_figure(report::by_task(results).front(), "use");
  REQUIRE(figure.panels.size() == 1);
  const auto& plot = std::get<CurvePlot>(figure.panels[0].plot);
  CHECK(plot.x_names == std::vector<std::string>{"a", "b"});
  CHECK(plot.curves.at(1).name == "m, q=2");
  CHECK(plot.curves.at(1).y == std::vector<double>{2, 4});
}

TEST_CASE("the confusion matrix has the true classes as rows") {
  const Figure figure = report::confusion_figure(
      parse_yaml("{classes: [a, b], confusion: [[5, 1], [2, 7]]}", "metrics"));
  const auto& map = std::get<HeatMap>(figure.panels.at(0).plot);
  CHECK(map.values == matrix_of({{5, 1}, {2, 7}}));
  CHECK(map.row_title == "true class");
  CHECK(map.rows.names == std::vector<std::string>{"a", "b"});
}

}  // namespace
}  // namespace gromlet::testing
