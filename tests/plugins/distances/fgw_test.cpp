#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <gromlet/interfaces/distance.hpp>

#include "support/components.hpp"
#include "support/files.hpp"
#include "support/graphs.hpp"

namespace gromlet::testing {
namespace {

double value_of(const Distance& distance, const Graph& first, const Graph& second,
                Matrix* coupling = nullptr) {
  return distance.between(*distance.prepare(first), *distance.prepare(second), coupling, context())
      .value;
}

double value_of(const std::string& yaml, const Graph& first, const Graph& second) {
  return value_of(*make<Distance>(yaml), first, second);
}

double squared_row_distance(const Features& left, int i, const Features& right, int j) {
  std::vector<double> difference(left.columns(), 0.0);
  for (Index c = 0; c < left.dense.columns(); ++c) {
    difference[c] = left.dense(i, c) - right.dense(j, c);
  }
  for (const Entry& entry : left.indicators) {
    difference[left.dense.columns() + entry.column] += entry.row == i ? entry.value : 0;
  }
  for (const Entry& entry : right.indicators) {
    difference[left.dense.columns() + entry.column] -= entry.row == j ? entry.value : 0;
  }
  double sum = 0;
  for (const double part : difference) {
    sum += part * part;
  }
  return sum;
}

/// F(S) straight from its definition, with all four indices.
double plain_objective(const Graph& first, const Graph& second, const Matrix& coupling,
                       double alpha, double q) {
  const Matrix left = first.adjacency.dense();
  const Matrix right = second.adjacency.dense();
  double total = 0;
  for (int i = 0; i < first.nodes(); ++i) {
    for (int j = 0; j < second.nodes(); ++j) {
      double cost = (1 - alpha) *
                    std::pow(squared_row_distance(first.features, i, second.features, j), q / 2);
      for (int k = 0; k < first.nodes(); ++k) {
        for (int l = 0; l < second.nodes(); ++l) {
          cost += alpha * std::pow(std::abs(left(i, k) - right(j, l)), q) * coupling(k, l);
        }
      }
      total += cost * coupling(i, j);
    }
  }
  return total;
}

Graph graph_where(int nodes, const std::function<bool(int, int)>& joined) {
  std::vector<Edge> edges;
  for (int i = 0; i < nodes; ++i) {
    for (int j = 0; j < i; ++j) {
      if (joined(i, j)) {
        edges.push_back({i, j});
      }
    }
  }
  return graph_of(nodes, edges);
}

// The two strongly regular graphs with parameters (16, 6, 2, 2).
Graph rook_graph() {
  return graph_where(16, [](int a, int b) { return a / 4 == b / 4 || a % 4 == b % 4; });
}

Graph shrikhande_graph() {
  return graph_where(16, [](int a, int b) {
    const int down = (a / 4 - b / 4 + 4) % 4;
    const int across = (a - b + 16) % 4;
    return (down % 2 == 1 && (across == 0 || across == down)) || (down == 0 && across % 2 == 1);
  });
}

TEST_CASE("the objective matches the reference for each alpha and q") {
  const Value& known = reference().at("objective");
  const Graph first = graph_of(reference().at("graphs").items()[0]);
  const Graph second = graph_of(reference().at("graphs").items()[2]);
  for (const Value& each : known.at("values").items()) {
    const auto distance = make<AtomDistance>(fmt::format(
        "{{use: fgw, alpha: {}, q: {}}}", each.at("alpha").real(), each.at("q").real()));
    const Prepared graph = distance->prepare(first);
    const Prepared atom = distance->prepare_atom(
        {second.adjacency.dense(), second.features.dense, 2, second.masses()});
    const PaddedMatrix coupling =
        distance->in_solver_order(*graph, matrix_of(known.at("coupling")));
    CHECK(distance->evaluate(*graph, *atom, coupling) ==
          doctest::Approx(each.at("value").real()).epsilon(1e-12));
  }
}

TEST_CASE("small pairs have their known values") {
  const Graph edge = graph_of(2, {{0, 1}});
  for (const std::string solver :
       {"conditional-gradient", "{transport: ipot}", "proximal-point", "entropic"}) {
    INFO(solver);
    CHECK(value_of("{use: fgw, alpha: 1, solver: " + solver + "}",
                   graph_of(3, {{0, 1}, {1, 2}, {0, 2}}),
                   graph_of(1, {})) == doctest::Approx(2.0 / 3));
    CHECK(value_of("{use: fgw, alpha: 1, solver: " + solver + "}", edge, graph_of(2, {})) ==
          doctest::Approx(0.5));
  }
  CHECK(value_of("{use: fgw, alpha: 0.25}", graph_of(2, {{0, 1, 1}}, Matrix(2, 1, 0)),
                 graph_of(2, {{0, 1, 3}}, Matrix(2, 1, 1))) == doctest::Approx(1.25));
}

TEST_CASE("the other structure matrices have their known values") {
  // Against a single node, the value is the mean square of the structure matrix.
  const Graph point = graph_of(1, {});
  // Lengths 2, 0.5 and 2.5 within the path, and 3.5 to the isolated node.
  CHECK(value_of("{use: fgw, alpha: 1, structure: shortest-path}",
                 graph_of(4, {{0, 1, 2}, {1, 2, 0.5}}),
                 point) == doctest::Approx(2 * (4 + 0.25 + 6.25 + 3 * 12.25) / 16));
  // An edge has the heat kernel (1 ± exp(−2t)) / 2, and a single node 1.
  const double decay = std::exp(-2 * 0.7);
  CHECK(value_of("{use: fgw, alpha: 1, structure: heat, heat_time: 0.7}", graph_of(2, {{0, 1}}),
                 point) ==
        doctest::Approx((std::pow((1 - decay) / 2, 2) + std::pow((1 + decay) / 2, 2)) / 2));
  CHECK_CONTAINS(input_error_of([&] {
                   value_of("{use: fgw, structure: heat}", graph_of(2, {{0, 1, -1}}), point);
                 }),
                 "negative weights");
}

TEST_CASE("a renumbered copy is at 0, on regular graphs too") {
  Random random(1);
  const std::vector<Graph> graphs = {
      graph_where(12, [](int a, int b) { return a - b == 1 || a - b == 11; }),
      graph_where(10,
                  [](int a, int b) {  // Petersen
                    return a - b == 5 || (a < 5 && (a - b == 1 || a - b == 4)) ||
                           (b >= 5 && (a - b == 2 || a - b == 3));
                  }),
      graph_where(12, [](int a, int b) { return a % 3 != b % 3; }),
      rook_graph(),
      shrikhande_graph(),
      random_graph(30, {.weighted = true, .masses = true}, random)};
  for (const std::string structure : {"adjacency", "shortest-path", "heat"}) {
    const auto distance = make<Distance>("{use: fgw, structure: " + structure + "}");
    for (const Graph& graph : graphs) {
      const Graph copy = shuffled(graph, random);
      Matrix coupling;
      CHECK(value_of(*distance, graph, copy, &coupling) == 0);
      CHECK(marginal_error(coupling, graph.masses(), copy.masses()) < 1e-15);
      CHECK(plain_objective(graph, copy, coupling, 1, 2) == 0);
    }
  }
  CHECK(value_of("fgw", rook_graph(), shrikhande_graph()) > 0.01);
}

TEST_CASE("numbering and the order of the pair do not change one bit of the value") {
  Random random(2);
  for (const Traits& traits :
       {Traits{}, Traits{.density = 0.15, .labels = 2}, Traits{.density = 0.8, .weighted = true},
        Traits{.labels = 3, .attributes = 2, .masses = true}}) {
    const std::vector<Graph> plain = random_graphs(12, 7, 9, traits, random);
    std::vector<Graph> copies;
    std::ranges::transform(plain, std::back_inserter(copies),
                           [&](const Graph& graph) { return shuffled(graph, random); });
    const char* features = traits.attributes > 0 ? "[attributes, labels, standardize]"
                           : traits.labels > 0   ? "labels"
                                                 : "[]";
    const std::vector<Graph> graphs = with_features(plain, features);
    copies = with_features(copies, features);
    for (const char* yaml :
         {"fgw", "{use: fgw, q: 1, structure: shortest-path, solver: {starts: 4}}"}) {
      const auto distance = make<Distance>(yaml);
      for (std::size_t i = 0; i + 1 < graphs.size(); ++i) {
        CHECK(value_of(*distance, graphs[i], graphs[i + 1]) ==
              value_of(*distance, copies[i + 1], copies[i]));
      }
    }
  }
}

TEST_CASE("every solver returns a coupling with the marginals, and the value of that coupling") {
  Random random(3);
  const auto graphs = with_features(
      random_graphs(4, 1, 11, {.labels = 3, .attributes = 2, .weighted = true, .masses = true},
                    random),
      "[attributes, labels]");
  for (const char* solver :
       {"conditional-gradient", "{transport: ipot}", "{transport: sinkhorn}", "proximal-point",
        "entropic", "{use: entropic, epsilon: 1e-12}", "{use: entropic, epsilon: 1e6}",
        "{use: proximal-point, epsilon: 1e-12}", "{use: proximal-point, epsilon: 1e6}"}) {
    for (const std::string name : {"fgw", "semi-relaxed-fgw"}) {
      for (const double q : {1.0, 2.0, 2.5}) {
        const std::string yaml =
            fmt::format("{{use: {}, alpha: 0.7, q: {}, solver: {}}}", name, q, solver);
        INFO(yaml);
        const auto distance = make<Distance>(yaml);
        for (std::size_t i = 0; i + 1 < graphs.size(); ++i) {
          Matrix coupling;
          const double value = value_of(*distance, graphs[i], graphs[i + 1], &coupling);
          CHECK(value ==
                doctest::Approx(plain_objective(graphs[i], graphs[i + 1], coupling, 0.7, q))
                    .epsilon(1e-9));
          CHECK(marginal_error(coupling, graphs[i].masses(),
                               name == "fgw" ? graphs[i + 1].masses()
                                             : row_sums(coupling.transposed())) < 1e-12);
        }
      }
    }
  }
}

TEST_CASE("more starts buy lower values, and never a higher one") {
  Random random(4);
  const std::vector<Graph> graphs = random_graphs(10, 10, 16, {}, random);
  std::vector<double> last(graphs.size() - 1, INFINITY);
  std::vector<double> totals;
  for (const int starts : {1, 2, 3, 12}) {
    const auto distance =
        make<Distance>(fmt::format("{{use: fgw, solver: {{starts: {}}}}}", starts));
    totals.push_back(0);
    for (std::size_t i = 0; i < last.size(); ++i) {
      const double value = value_of(*distance, graphs[i], graphs[i + 1]);
      CHECK(value <= last[i]);
      totals.back() += last[i] = value;
    }
  }
  CHECK(totals.back() < 0.97 * totals.front());
}

TEST_CASE("the semi-relaxed distance finds a graph inside a larger one, but not the reverse") {
  const Graph triangle = graph_of(3, {{0, 1}, {1, 2}, {0, 2}});
  const Graph kite = graph_of(6, {{0, 1}, {1, 2}, {0, 2}, {2, 3}, {3, 4}, {4, 5}});
  const std::string yaml = "{use: semi-relaxed-fgw, alpha: 1, solver: {starts: 20}}";
  CHECK(value_of(yaml, triangle, kite) < 1e-12);
  CHECK(value_of(yaml, kite, triangle) > 0.05);
}

TEST_CASE("masses given as counts or as float32 are rescaled") {
  const auto with_masses = [](std::vector<double> masses) {
    Graph graph = graph_of(3, {{0, 1}});
    graph.mass = std::move(masses);
    normalize(graph);
    return value_of("{use: fgw, alpha: 1}", graph, graph_of(1, {}));
  };
  CHECK(with_masses({1, 2, 7}) == doctest::Approx(2 * 0.1 * 0.2).epsilon(1e-14));
  CHECK(with_masses({0.1F, 0.2F, 0.7F}) == doctest::Approx(2 * 0.1 * 0.2).epsilon(1e-7));
}

TEST_CASE("NaN, infinity and negative masses are errors that name the graph and node") {
  const auto error_of = [](Graph graph) {
    graph.id = "benzene";
    graph.node_ids = {"a", "b", "c"};
    return input_error_of([&] { normalize(graph); });
  };
  CHECK_CONTAINS(error_of(graph_of(3, {{1, 2, 1}, {2, 1, NAN}})),
                 "graph 'benzene', node 'b': an edge weight is nan");
  CHECK_CONTAINS(error_of(graph_of(3, {}, matrix_of({{0}, {1}, {INFINITY}}))),
                 "node 'c': an attribute is inf");
  Graph weighed = graph_of(3, {});
  weighed.mass = {1, -1, 1};
  CHECK_CONTAINS(error_of(weighed), "node 'b': the mass is -1");
  weighed.mass = {0, 0, 0};
  CHECK_CONTAINS(error_of(weighed), "graph 'benzene'");
}

TEST_CASE("atom statistics give the gradient that finite differences give") {
  Random random(5);
  const Graph graph = with_features(
      random_graphs(1, 8, 8, {.labels = 2, .attributes = 2, .weighted = true}, random),
      "[attributes, labels]")[0];
  const Atom atom{matrix_of({{0.2, 0.7, 0.1}, {0.7, 0.3, 0.9}, {0.1, 0.9, 0.4}}),
                  random_matrix(3, 4, random),
                  2,
                  {0.2, 0.3, 0.5}};
  for (const char* name : {"fgw", "semi-relaxed-fgw"}) {
    for (const double q : {1.0, 1.5, 2.0, 3.0}) {
      INFO(std::string(name), ", q = ", q);
      const auto distance =
          make<AtomDistance>(fmt::format("{{use: {}, alpha: 0.3, q: {}}}", name, q));
      const Prepared prepared = distance->prepare(graph);
      WarmStart state;
      distance->improve(*prepared, *distance->prepare_atom(atom), state, context());
      AtomStatistics statistics(atom);
      distance->accumulate(*prepared, *distance->prepare_atom(atom), state.coupling, 1, statistics);
      const Atom gradient = statistics.gradient(atom);

      const auto difference = [&](const std::function<void(Atom&, double)>& shift) {
        const auto at = [&](double offset) {
          Atom moved = atom;
          shift(moved, offset);
          return distance->evaluate(*prepared, *distance->prepare_atom(moved), state.coupling);
        };
        return doctest::Approx((at(1e-6) - at(-1e-6)) / 2e-6).epsilon(1e-6);
      };
      for (Index j = 0; j < 3; ++j) {
        for (Index l = 0; l < 3; ++l) {
          CHECK(2 * gradient.structure(j, l) == difference([&](Atom& moved, double offset) {
                  moved.structure(j, l) += offset;
                  moved.structure(l, j) += offset;
                }));
        }
        for (Index c = 0; c < 4; ++c) {
          CHECK(gradient.features(j, c) ==
                difference([&](Atom& moved, double offset) { moved.features(j, c) += offset; }));
        }
      }
    }
  }
}

TEST_CASE("real graphs are at 0 from their renumbered copies" *
          doctest::test_suite("needs real data")) {
  Random random(6);
  for (const std::string name : {"MUTAG", "IMDB-MULTI"}) {
    if (const auto folder = real_data("tu/" + name)) {
      const auto distance = make<Distance>("fgw");
      for (const Graph& graph : with_features(read_graphs("{limit: 100, path: '" + *folder + "'}"),
                                              name == "MUTAG" ? "labels" : "degree")) {
        CHECK(value_of(*distance, graph, shuffled(graph, random)) == 0);
      }
    }
  }
}

TEST_CASE("the lower bound is never above the value, and is exact for labels alone") {
  Random random(5);
  const Traits traits = {.labels = 3, .attributes = 2, .weighted = true, .masses = true};
  const std::vector<Graph> plain = random_graphs(6, 1, 7, traits, random);
  const auto for_each_pair = [&](const std::string& yaml, const char* features, auto check) {
    INFO(yaml);
    const auto distance = make<Distance>(yaml);
    const auto prepared = distance->prepare_all(with_features(plain, features), context());
    for (const Prepared& first : prepared) {
      for (const Prepared& second : prepared) {
        check(distance->lower_bound(*first, *second),
              distance->between(*first, *second, nullptr, context()).value);
      }
    }
  };
  for (const char* yaml : {"fgw", "{use: fgw, q: 1}", "{use: fgw, q: 3, alpha: 0.1}",
                           "{use: fgw, alpha: 1, structure: shortest-path}", "semi-relaxed-fgw"}) {
    for_each_pair(yaml, "[attributes, labels]",
                  [](double bound, double value) { CHECK(bound <= value); });
  }
  for_each_pair("{use: fgw, alpha: 0}", "[labels]",
                [](double bound, double value) { CHECK(bound == doctest::Approx(value)); });
}

}  // namespace
}  // namespace gromlet::testing
