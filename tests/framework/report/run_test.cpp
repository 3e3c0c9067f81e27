// Reports of whole runs.

#include <algorithm>
#include <gromlet/text.hpp>

#include "core/yaml.hpp"
#include "inspection.hpp"
#include "report/page.hpp"
#include "support/components.hpp"
#include "support/skip.hpp"

namespace gromlet::testing {
namespace {

const std::string kEveryFigure = fixture_plugins() + R"(
data: {use: markup-graphs}
methods:
  <img src=m>: {use: frame, atom_size: 3, iterations: 2, rounds: 1}
  'd"&': {use: fgw, alpha: {sweep: [0.2, 0.8]}}
tasks:
  - {use: fit, methods: [<img src=m>]}
  - {use: reconstruct, write: 0, methods: [<img src=m>]}
  - {use: sample, graphs: 2, methods: [<img src=m>]}
  - {use: sketch, methods: [<img src=m>]}
  - {use: matrix, methods: ['d"&']}
  - {use: barycenter, per_class: true, iterations: 1, methods: ['d"&']}
  - {use: couple, methods: ['d"&']}
  - {use: classify, folds: 2, methods: ['d"&']}
)";

/// One run that several tests read.
const Sandbox& full_run() {
  static const Sandbox sandbox;
  static const Value results = sandbox.run(kEveryFigure, "out", "--threads 1");
  return sandbox;
}

/// Paths within the run folder, from results.json.
std::vector<std::string> listed_figures(const std::string& folder) {
  const Value listing = read_json(folder + "/results.json");
  std::vector<std::string> paths;
  for (const Value& result : listing.at("results").items()) {
    for (const Value& figure : result.at("figures").items()) {
      paths.push_back(result.at("folder").text() + "/" + figure.at("file").text());
    }
  }
  for (const Value& figure : listing.at("figures").items()) {
    paths.push_back(figure.at("file").text());
  }
  return paths;
}

std::string sketch_pipeline(const std::string& tasks) {
  return fixture_plugins() + "data: {use: sbm, graphs: 2}\nmethods: {m: fgw}\ntasks: " + tasks;
}

TEST_CASE("every figure is a listed file, and stands in the page") {
  const std::string page = full_run().read("out/report.html");
  const std::vector<std::string> figures = listed_figures(full_run().path("out"));
  for (const char* name : {"fit-atoms", "fit-embedding", "fit-convergence", "reconstruct-originals",
                           "sample-graphs", "barycenter-graphs", "matrix-heat-map",
                           "couple-couplings", "classify-confusion", "classify-sweep-alpha"}) {
    CHECK_CONTAINS(join(figures), "figures/" + std::string(name) + ".svg");
  }
  for (const std::string& figure : figures) {
    CHECK_MESSAGE(contains(page, full_run().read("out/" + figure)), figure);
  }
  CHECK(occurrences(full_run().shell("find out -name '*.svg'").out, "\n") == figures.size());
  CHECK(contains(page, "of 16 solves stopped short"));
  CHECK(contains(page, "checksum: g"));
}

TEST_CASE("users' text stays text") {
  const std::string page = full_run().read("out/report.html");
  CHECK(occurrences(page, "<img") == 0);
  for (const char* source : {"id3", "c", "label", "0", "m", "warning", "title", "value"}) {
    CHECK_MESSAGE(contains(page, "&lt;img src=" + std::string(source) + "&gt;"), source);
  }
  // A strict XML parser takes every file, and reads the names back.
  full_run().write("texts.py", R"(
import pathlib, sys, xml.etree.ElementTree as tree
for path in pathlib.Path("out").rglob("*.svg"):
    sys.stdout.buffer.write("".join(tree.parse(path).getroot().itertext()).encode())
)");
  const Outcome parsed = full_run().shell("python3 texts.py");
  CHECK_MESSAGE(parsed.status == 0, parsed.error);
  CHECK(contains(parsed.out, "graph </title><img src=id0> ÿ"));
  CHECK(contains(parsed.out, "class ]]>&amp;é"));
}

TEST_CASE("Chromium shows every figure, and loads nothing else" *
          doctest::test_suite("needs Chromium")) {
  const Sandbox& sandbox = full_run();
  if (sandbox.shell("command -v chromium").status != 0) {
    skip("chromium is not installed");
    return;
  }
  // Without its security policy, so that the probe runs, as would anything that slipped in.
  std::string page = sandbox.read("out/report.html");
  page.erase(page.find("Content-Security-Policy"), 1);
  sandbox.write("probe.html", page + R"(<script>
    const all = (selector) => [...document.querySelectorAll(selector)];
    all("details").forEach((part) => part.open = true);
    const sticksOut = (text) => {
      const inner = text.getBoundingClientRect();
      const outer = text.closest("svg").getBoundingClientRect();
      return inner.left < outer.left - 2 || inner.right > outer.right + 2 ||
             inner.top < outer.top - 2 || inner.bottom > outer.bottom + 2;
    };
    document.body.textContent = [
      "shown=" + all("svg").filter((svg) => svg.getBoundingClientRect().width > 300).length,
      "loading=" + all("[src], link, object, use, image").length,
      "clipped=" + all("svg text").filter(sticksOut).length,
      "overflows=" + (document.documentElement.scrollWidth > innerWidth),
      "heading=" + all("#method-0")[0].firstChild.data, ""].join(";");
  </script>)");
  const Outcome outcome = sandbox.shell(
      "HOME=$PWD chromium --headless --no-sandbox --disable-gpu --disable-background-networking "
      "--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=profile --window-size=1100,800 "
      "--dump-dom \"file://$PWD/probe.html\"");
  REQUIRE_MESSAGE(outcome.status == 0, outcome.error);
  CHECK(all_between(outcome.out, "<body>", "</body>").at(0) ==
        "shown=" + std::to_string(occurrences(page, "<svg")) +
            ";loading=0;clipped=0;overflows=false;heading=&lt;img src=m&gt; ;");
}

TEST_CASE("the same seed gives the same figures on any number of threads") {
  const Sandbox again;
  again.run(kEveryFigure, "out", "--threads 2");
  for (const std::string& figure : listed_figures(full_run().path("out"))) {
    CHECK_MESSAGE((again.read("out/" + figure) == full_run().read("out/" + figure)), figure);
  }

  SUBCASE("and --overwrite removes them, but not the user's files") {
    again.write("out/figures/mine.svg", "");
    again.run(sketch_pipeline("[sketch]"), "out", "--overwrite");
    CHECK(again.shell("find out -name '*.svg' | LC_ALL=C sort").out ==
          "out/figures/mine.svg\n"
          "out/m/figures/sketch----first-2.svg\n"
          "out/m/figures/sketch----first.svg\n");
  }
}

TEST_CASE("a page that would grow too large links to its later figures") {
  const std::string folder = full_run().path("out");
  const Value listing = read_json(folder + "/results.json");
  const RunRecord run{folder, parse_yaml(read_text(folder + "/pipeline.yaml"), ""),
                      listing.at("results"), listing.at("figures")};
  const std::string whole = report::html_page(run);
  const std::string half = report::html_page(run, std::ssize(whole) / 2);
  CHECK(half.size() <= whole.size() / 2);
  CHECK(report::html_page(run, std::ssize(whole) - 1).size() < whole.size());
  CHECK(half.size() > whole.size() / 3);
  CHECK(occurrences(whole, "no room") == 0);
  CHECK(occurrences(half, "no room") == occurrences(whole, "<svg") - occurrences(half, "<svg"));
  CHECK(occurrences(half, ">SVG</a>") == occurrences(whole, ">SVG</a>"));
}

TEST_CASE("a stranger's figures are made after its task, and a flawed one costs a warning") {
  const Sandbox sandbox;
  sandbox.write("p.yaml", sketch_pipeline("[{use: sketch, flaw: figure}]"));
  const Outcome outcome = sandbox.shell("gromlet run p.yaml --out out");
  CHECK(outcome.status == 0);
  CHECK_CONTAINS(outcome.error, "a figure is left out: an edge joins 0 and 5, but there are 2");
  CHECK_CONTAINS(outcome.out, "method  skill  skill_chance");
  CHECK_CONTAINS(outcome.out, "m       0.750         0.250");
  CHECK(occurrences(sandbox.read("out/report.html"), "<figcaption>Made after the task.") == 2);
}

TEST_CASE("a run that fails still reports its finished jobs") {
  const Sandbox sandbox;
  sandbox.write("p.yaml", sketch_pipeline("[sketch, {use: sketch, flaw: task}]"));
  CHECK(sandbox.shell("gromlet run p.yaml --out out").status == 2);
  const std::string page = sandbox.read("out/report.html");
  CHECK_CONTAINS(all_between(page, "The run ended early", "</div>").at(0), "the pencil broke");
  CHECK(occurrences(page, "<svg") == 2);
}

TEST_CASE("the heat map shows matrix.npy in order of class") {
  const std::string svg = full_run().read("out/d\"&/0/figures/matrix-heat-map.svg");
  const Matrix cells = heat_map_brightness(svg, 8, 8);
  const Matrix values = read_npy(full_run().path("out/d\"&/0/matrix.npy"));
  const std::vector order = {0, 2, 4, 6, 1, 3, 5, 7};
  const Matrix sorted = submatrix(values, order, order);
  const double step = std::ranges::max(values.values()) / 20;
  Index compared = 0;
  for (int a = 0; a < 64; ++a) {
    for (int b = 0; b < 64; ++b) {
      if (sorted.values()[a] > sorted.values()[b] + step) {
        REQUIRE(cells.values()[a] < cells.values()[b]);
        ++compared;
      }
    }
  }
  CHECK(compared > 500);
}

TEST_CASE("the embedding of a long stream is sampled") {
  const Sandbox sandbox;
  sandbox.run(R"(
data: {use: sbm, graphs: 3200, nodes: [3, 5], blocks: [1, 2], stream: true}
methods: {m: {use: frame, atoms: 2, atom_size: 2, iterations: 1, rounds: 1}}
tasks: [{use: fit, node_embeddings: false}]
)");
  const std::string embedding = sandbox.read("out/m/figures/fit-embedding.svg");
  CHECK(hover_points(embedding).size() == 3000);
  CHECK(contains(embedding, "a random sample of 3000 of the 3200 graphs"));
}

TEST_CASE("fit writes a kernel for LIBSVM, and its heat map is not titled as distances") {
  const Sandbox sandbox;
  sandbox.run("{data: {use: sbm, graphs: 4}, methods: {m: wl}, tasks: [{use: fit, libsvm: true}]}");
  CHECK(occurrences(sandbox.read("out/m/matrix.libsvm"), " 4:") == 4);
  CHECK(contains(sandbox.read("out/report.html"), "<h3>Kernel values"));
  CHECK(contains(full_run().read("out/report.html"), "<h3>Distances"));
}

}  // namespace
}  // namespace gromlet::testing
