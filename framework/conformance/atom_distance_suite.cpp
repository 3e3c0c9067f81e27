#include <algorithm>
#include <cmath>
#include <gromlet/interfaces/distance.hpp>
#include <numeric>

#include "atoms.hpp"
#include "plain_transport.hpp"
#include "samples.hpp"

namespace gromlet::conformance {
namespace {

struct GraphAndAtom {
  std::string name;
  Graph graph;
  Atom atom;
  Atom moved;  ///< With the same masses.
};

std::vector<GraphAndAtom> graphs_and_atoms(const std::vector<GraphSet>& sets) {
  std::vector<GraphAndAtom> cases;
  Random random(3);
  for (const GraphSet& set : sets) {
    for (const Graph& graph : set.graphs) {
      const Index nodes = 2 + random.below(3);
      const Index dense = graph.features.dense.columns();
      const Atom atom = sample_atom(nodes, dense, graph.features.columns(), random);
      Atom moved = sample_atom(nodes, dense, graph.features.columns(), random);
      moved.mass = atom.mass;
      cases.push_back({fmt::format("{}\n{}\nan atom with the structure {}", set.name, shown(graph),
                                   shown(atom.structure)),
                       graph, atom, moved});
    }
  }
  return cases;
}

/// A graph, coupled to an atom.
class Coupled {
 public:
  Coupled(const AtomDistance& distance, const GraphAndAtom& input, Context& context)
      : distance_(distance),
        input_(input),
        context_(context),
        graph_(distance.prepare(input.graph)),
        value_(improve(input.atom)) {}

  void expect_marginals() const {
    const auto order = distance_.node_order(*graph_);
    std::vector<int> nodes(input_.graph.nodes());
    std::iota(nodes.begin(), nodes.end(), 0);
    expect(std::ranges::is_permutation(order, nodes), "node_order() to list each node once",
           shown(std::vector<double>(order.begin(), order.end())));
    expect_shape("a coupling", state_.coupling.unpadded(), std::ssize(nodes), input_.atom.nodes());
    expect_coupling(distance_.in_graph_order(*graph_, state_.coupling), input_.graph.masses(),
                    distance_.learns_mass() ? std::vector<double>() : input_.atom.mass);
  }

  void expect_value() const {
    expect_near("the value from improve()", value_, evaluate(input_.atom), slack());
  }

  void expect_warm_starts() {
    for (const Atom* atom : {&input_.atom, &input_.moved}) {
      const double before = evaluate(*atom);
      expect_at_most("at most the value of the warm start", improve(*atom), before, slack());
    }
  }

  void expect_gradient() const {
    const Atom gradient = statistics().gradient(input_.atom);
    const auto expect_slope = [&](const std::string& entry, double slope, const auto& move) {
      const auto along = [&](double step) {
        Atom atom = input_.atom;
        move(atom, step);
        return kWeight * evaluate(atom);
      };
      expect_derivative("the statistics' gradient at " + entry, slope, along, 0, 1e-6);
    };
    for (Index j = 0; j < gradient.nodes(); ++j) {
      for (Index l = 0; l <= j; ++l) {
        expect_slope(fmt::format("structure({}, {})", j, l),
                     gradient.structure(j, l) + gradient.structure(l, j),
                     [&](Atom& atom, double step) {
                       atom.structure(j, l) += step;
                       atom.structure(l, j) += step;
                     });
      }
      for (Index column = 0; column < gradient.features.columns(); ++column) {
        expect_slope(fmt::format("features({}, {})", j, column), gradient.features(j, column),
                     [&](Atom& atom, double step) { atom.features(j, column) += step; });
      }
    }
  }

  void expect_exact_statistics() const {
    expect_near("the statistics' change() to another atom",
                statistics().change(input_.atom, input_.moved),
                kWeight * (evaluate(input_.moved) - evaluate(input_.atom)), slack());
  }

  void expect_coarse_atom() const {
    const Features& features = input_.graph.features;
    AtomBox box;
    distance_.widen(*graph_, box);
    // Blended with the product coupling, so that no column is empty.
    Matrix coupling = product_plan({input_.graph.masses(), input_.atom.mass});
    std::ranges::transform(coupling.values(),
                           distance_.in_graph_order(*graph_, state_.coupling).values(),
                           coupling.data(), [](double a, double b) { return 0.1 * a + 0.9 * b; });
    const Atom atom = distance_.coarsen(*graph_, distance_.in_solver_order(*graph_, coupling));
    expect_count("nodes", atom.nodes(), input_.atom.nodes());
    expect_atom(atom, features.dense.columns(), features.columns());
    expect_inside(atom, box);
  }

 private:
  static constexpr double kWeight = -1.5;

  double slack() const { return kRounding * (1 + std::abs(value_)); }
  double improve(const Atom& atom) {
    return distance_.improve(*graph_, *distance_.prepare_atom(atom), state_, context_).value;
  }
  double evaluate(const Atom& atom) const {
    return distance_.evaluate(*graph_, *distance_.prepare_atom(atom), state_.coupling);
  }

  /// Added in two parts, and packed and unpacked as between blocks.
  AtomStatistics statistics() const {
    AtomStatistics added(input_.atom);
    for (const double weight : {1.0, kWeight - 1}) {
      distance_.accumulate(*graph_, *distance_.prepare_atom(input_.atom), state_.coupling, weight,
                           added);
    }
    std::vector<double> packed;
    added.drain(packed);
    AtomStatistics unpacked(input_.atom);
    unpacked.add(packed);
    return unpacked;
  }

  const AtomDistance& distance_;
  const GraphAndAtom& input_;
  Context& context_;
  Prepared graph_;
  WarmStart state_;
  double value_;
};

}  // namespace

void check_atom_distance(const Subject& subject, const std::vector<GraphSet>& sets) {
  const auto& distance = subject.as<AtomDistance>();
  const std::vector<GraphAndAtom> cases = graphs_and_atoms(sets);
  const auto coupled = [&](const std::function<void(Coupled&)>& check) {
    return each(cases, [&distance, &subject, check](const GraphAndAtom& input) {
      Coupled pair(distance, input, subject.context);
      check(pair);
    });
  };
  Checks& checks = subject.checks;
  if (!checks.run("marginals with an atom", coupled(&Coupled::expect_marginals))) {
    checks.skip("the other checks with atoms", "they need a coupling");
    return;
  }
  checks.run("value of the coupling", coupled(&Coupled::expect_value));
  checks.run("warm starts", coupled(&Coupled::expect_warm_starts));
  checks.run("derivative", coupled(&Coupled::expect_gradient));
  checks.run_if(distance.quadratic(), "quadratic() is false", "exact statistics",
                coupled(&Coupled::expect_exact_statistics));
  checks.run("coarse atom inside the box", coupled(&Coupled::expect_coarse_atom));
}

}  // namespace gromlet::conformance
