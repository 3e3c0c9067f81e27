#include <algorithm>
#include <cmath>
#include <gromlet/interfaces/distance.hpp>

#include "inspection.hpp"
#include "report/figure_svg.hpp"
#include "report/markup.hpp"
#include "report/projection.hpp"
#include "support/components.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

report::DrawnFigure draw_panel(const Panel& panel) {
  return report::draw_figure({.panels = {panel}});
}

double apart(report::Point first, report::Point second) {
  return std::hypot(first.x - second.x, first.y - second.y);
}

Graph ring_of(int nodes) {
  std::vector<Edge> edges(nodes);
  for (int node = 0; node < nodes; ++node) {
    edges[node] = {node, (node + 1) % nodes};
  }
  return graph_of(nodes, edges, Matrix(nodes, 1));
}

TEST_CASE("a sample is uniform, distinct and follows the seed") {
  std::vector<int> hits(8);
  for (int seed = 0; seed < 2000; ++seed) {
    const std::vector<int> sample = spread_sample(8, 6, seed);
    REQUIRE(sample.size() == 6);
    REQUIRE(std::ranges::adjacent_find(sample, std::greater_equal()) == sample.end());
    for (const int index : sample) {
      ++hits.at(index);
    }
  }
  CHECK(std::ranges::min(hits) > 1420);
  CHECK(std::ranges::max(hits) < 1580);
  CHECK(spread_sample(3, 6, 1) == std::vector{0, 1, 2});
  CHECK(spread_sample(1'000'000, 5, 1) == spread_sample(1'000'000, 5, 1));
  CHECK(spread_sample(1'000'000, 5, 1) != spread_sample(1'000'000, 5, 2));
}

TEST_CASE("the block order puts shuffled blocks back together") {
  Matrix links(12, 12);
  Matrix lengths(12, 12);
  for (Index i = 0; i < 12; ++i) {
    for (Index j = 0; j < 12; ++j) {
      links(i, j) = i != j && (i % 3 == j % 3 || i + j == 1) ? 1 : 0;
      lengths(i, j) = i == j ? 0 : 3 - 2 * links(i, j);
    }
  }
  for (const auto& order : {block_order(links), block_order(lengths, true)}) {
    REQUIRE(order.size() == 12);
    for (int place = 0; place < 12; ++place) {
      CHECK(order[place] % 3 == order[place / 4 * 4] % 3);
    }
  }
}

TEST_CASE("a ring is drawn as a ring, and a second drawing can keep its places") {
  const Figure figure{
      .panels = {{drawing_of(ring_of(12))},
                 {GraphDrawing{.nodes = 12,
                               .labels = {{"a", "", "", "", "", "", "b", "", "", "", "", ""}},
                               .keep_layout = true}}}};
  const auto points = hover_points(report::draw_figure(figure).svg);
  const auto node = [&](int number) { return points.at("node " + std::to_string(number % 12)); };
  const double diameter = apart(node(0), node(6));
  for (int i = 0; i < 12; ++i) {
    CHECK(apart(node(i), node(i + 6)) == doctest::Approx(diameter).epsilon(0.1));
    CHECK(apart(node(i), node(i + 1)) < 0.35 * diameter);
  }
  CHECK(points.at("a").y == node(0).y);
  CHECK(points.at("b").y == node(6).y);
}

TEST_CASE("path lengths are told from links, so that near nodes get the edges") {
  const Graph ring = ring_of(6);
  for (const std::string structure : {"adjacency", "shortest-path"}) {
    const auto slot = make<Distance>("{use: fgw, structure: " + structure + "}");
    const auto& distance = dynamic_cast<const AtomDistance&>(*slot);
    const bool lengths = structure_is_length(distance, ring);
    CHECK(lengths == (structure == "shortest-path"));
    std::vector<Edge> strong = edges_of(structure_of(distance, ring), lengths);
    std::erase_if(strong, [](const Edge& edge) { return edge.weight < 0.5; });
    CHECK(largest_difference(Adjacency(6, strong).dense(), ring.adjacency.dense()) < 1e-9);
  }
}

TEST_CASE("a heat map paints each cell where it belongs, darker for more") {
  const Matrix values = matrix_of({{0, 0, 3}, {2, NAN, 1}});
  const Matrix cells = heat_map_brightness(draw_panel({HeatMap{values}}).svg, 2, 3);
  CHECK(cells(0, 0) == cells(0, 1));
  CHECK(cells(0, 0) > cells(1, 2));
  CHECK(cells(1, 2) > cells(1, 0));
  CHECK(cells(1, 0) > cells(0, 2));
  CHECK(cells(0, 2) > 0);
  CHECK(cells(1, 1) == -1);
}

TEST_CASE("the principal plane keeps the distances of points that lie in a plane") {
  // (±3, 0) and (0, ±1), turned into three dimensions and moved.
  const auto [points, shares] =
      report::principal_plane(matrix_of({{6, 7, 7},
                                         {4, 3, 3},
                                         {5, 5 + M_SQRT1_2, 5 - M_SQRT1_2},
                                         {5, 5 - M_SQRT1_2, 5 + M_SQRT1_2}}));
  CHECK(shares[0] == doctest::Approx(0.9));
  CHECK(shares[1] == doctest::Approx(0.1));
  CHECK(std::abs(points(0, 0) - points(1, 0)) == doctest::Approx(6));
  CHECK(std::abs(points(2, 1) - points(3, 1)) == doctest::Approx(2));
}

TEST_CASE("points stand where their values say, and get lanes if they lie on a line") {
  const Labels labels{{"a", "b", "c"}, {"x", "y", "x"}};
  auto points =
      hover_points(draw_panel({ScatterPlot{matrix_of({{0, 0}, {4, 0}, {1, 1}}), labels}}).svg);
  CHECK(points.at("c, x").x ==
        doctest::Approx(0.75 * points.at("a, x").x + 0.25 * points.at("b, y").x).epsilon(0.01));
  CHECK(points.at("c, x").y < points.at("a, x").y);
  CHECK(points.at("b, y").y == points.at("a, x").y);

  const auto line = draw_panel({ScatterPlot{matrix_of({{0, 1}, {0.5, 0.5}, {1, 0}}), labels}});
  CHECK_CONTAINS(line.caption, "lie on one line");
  points = hover_points(line.svg);
  CHECK(points.at("b, y").y > std::max(points.at("a, x").y, points.at("c, x").y));
}

TEST_CASE("what is too large is thinned, and the caption says so") {
  Random random(1);
  const std::vector<double> many(20'000, 1.0);
  for (const auto& [panel, remark] : std::vector<std::pair<Panel, std::string>>{
           {{ScatterPlot{random_matrix(20'000, 3, random)}}, "3000 of the 20000 points"},
           {{HeatMap{random_matrix(400, 400, random)}}, "at most 150 rows"},
           {{drawing_of(ring_of(20'000))}, "cut to 150 nodes"},
           {{GraphDrawing{60, edges_of(Matrix(60, 60, 1))}}, "1500 heaviest edges"},
           {{CurvePlot{"", {{"", many, many}}}}, "thinned"}}) {
    const report::DrawnFigure drawn = draw_panel(panel);
    CHECK_CONTAINS(drawn.caption, remark);
    CHECK(drawn.svg.size() < 250'000);
  }
}

TEST_CASE("empty, flat and non-finite data give finite coordinates") {
  const Figure figure{
      .panels = {{GraphDrawing{1}},
                 {GraphDrawing{.nodes = 3, .edges = {{0, 0}, {0, 1, NAN}}, .mass = {0, NAN, 1}}},
                 {HeatMap{}},
                 {HeatMap{Matrix(20, 20, NAN)}},
                 {HeatMap{Matrix(1, 1)}},
                 {ScatterPlot{}},
                 {ScatterPlot{Matrix(3, 1)}},
                 {ScatterPlot{matrix_of({{1, 2, 3}, {NAN, 0, 0}, {0, INFINITY, 0}})}},
                 {CurvePlot{}},
                 {CurvePlot{"", {{"", {0, 1, 2}, {-INFINITY, 1e-320, NAN}, {1, NAN, 1}}}}},
                 {CurvePlot{"", {{"", {1, 2}, {1e15, 1e15 + 1}}}}}}};
  const std::string svg = report::draw_figure(figure).svg;
  CHECK(occurrences(svg, "nan") + occurrences(svg, "inf") == 0);
  CHECK(occurrences(svg, "<circle") == 1 + 3 + 3 + 1 + 1 + 2);
}

TEST_CASE("lists of the wrong length are refused") {
  CHECK_THROWS_WITH(draw_panel({ScatterPlot{Matrix(3, 2), {{"a"}}}}),
                    "'names' has 1 entries, not 3");
  CHECK_THROWS_WITH(draw_panel({HeatMap{.values = Matrix(1, 2), .columns = {.tints = {0}}}}),
                    "'tints' has 1 entries, not 2");
  CHECK_THROWS_WITH(draw_panel({CurvePlot{"", {{"", {1}, {}}}}}),
                    "a curve's 'x' and 'y' differ in length");
}

TEST_CASE("text is cut between characters, and links cannot name a scheme") {
  CHECK(report::shortened("ééééé", 4) == "ééé…");
  CHECK(report::shortened("éééé", 4) == "éééé");
  CHECK(report::escaped("\xFF\xFE<\x1B") == "ÿþ&lt; ");
  CHECK(report::escaped("\xEF\xBF\xBF") == "\uFFFD");
  CHECK(report::link_to("javascript:a/b #?\"") == "javascript%3Aa/b%20%23%3F%22");
}

TEST_CASE("a drawing shows arcs, loops and edge labels, as text") {
  Random random(1);
  Graph graph = detailed_graph(8, true, random);
  const auto drawn = [&] { return report::draw_figure({.panels = {panel_of(graph)}}).svg; };
  const std::string whole = drawn();
  CHECK_CONTAINS(whole, "&lt;é&gt;");
  CHECK_CONTAINS(whole, "c-16");
  graph.keep_parts({.edge_labels = true});
  CHECK_FALSE(contains(drawn(), "c-16"));
  CHECK(all_between(whole, "l", "M").size() > all_between(drawn(), "l", "M").size());
}

}  // namespace
}  // namespace gromlet::testing
