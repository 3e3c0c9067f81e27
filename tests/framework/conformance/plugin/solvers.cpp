#include <algorithm>
#include <gromlet/interfaces/distance.hpp>

#include "faulty.hpp"

namespace gromlet::faulty {
namespace {

class Transport final : public Faulty<TransportSolver> {
  void declare(Schema& schema) override {
    Faulty::declare(schema);
    schema.slot("inner", inner_, "network-simplex", "Does the work.");
  }

  Solution solve(const PaddedMatrix& cost, const Marginals& marginals, Basis& basis,
                 std::vector<Entry>& plan, Context& context) const override {
    PaddedMatrix seen = cost;
    if (has("lowers the cost") || (has("kept basis") && !basis.empty())) {
      seen.reset(cost.rows(), cost.columns());
    }
    seen(0, 0) *= 1 + when("optimality");
    Solution solution = inner_->solve(seen, marginals, basis, plan, context);
    plan[0].value += when("marginals", 1e-6);
    if (has("rounding")) {
      plan.push_back({0, 0, -1e-17});
    }
    solution.value = when("value of the plan", 1e-6) + noise(&context);
    for (const Entry& entry : plan) {
      solution.value += entry.value * cost(entry.row, entry.column);
    }
    return solution;
  }
  bool exact() const override { return true; }

  Slot<TransportSolver> inner_;
};

/// Another problem, with its columns fixed.
class Fixed final : public CouplingProblem {
 public:
  explicit Fixed(const CouplingProblem& problem) : CouplingProblem(problem), problem_(problem) {
    free_columns = false;
  }
  void gradient(const PaddedMatrix& at, PaddedMatrix& result) const override {
    problem_.gradient(at, result);
  }
  void gradient(std::span<const Entry> at, PaddedMatrix& result) const override {
    problem_.gradient(at, result);
  }
  bool start_cost(int variant, PaddedMatrix& result) const override {
    return problem_.start_cost(variant, result);
  }

 private:
  const CouplingProblem& problem_;
};

class Coupler final : public Faulty<CouplingSolver> {
  void declare(Schema& schema) override {
    Faulty::declare(schema);
    schema.slot("inner", inner_, "conditional-gradient", "Does the work.");
  }

  Solution solve(const CouplingProblem& problem, WarmStart& state,
                 Context& context) const override {
    if (has("warm starts")) {
      state = {};
    }
    Solution solution = has("free columns") ? inner_->solve(Fixed(problem), state, context)
                                            : inner_->solve(problem, state, context);
    for (Index i = 0; i < state.coupling.rows() && has("descent"); ++i) {
      for (Index j = 0; j < state.coupling.columns(); ++j) {
        state.coupling(i, j) = problem.marginals.rows[i] * problem.marginals.columns[j];
      }
    }
    state.coupling(0, 0) +=
        when("marginals", 1e-6) + when("loses mass", 0.1) - when("rounding", 1e-17);
    solution.value += noise(&context) - when("value of the coupling", problem.constant);
    return solution;
  }
  bool handles_free_columns() const override { return true; }

  Slot<CouplingSolver> inner_;
};

struct Wrapped final : PreparedGraph {
  Prepared inner;
  const Graph* graph = nullptr;  ///< Read only where that is the fault.
  Index nodes = 0;
  Index first_degree = 0;
};

class Apart final : public Faulty<AtomDistance> {
  static const Wrapped& wrapped(const PreparedGraph& graph) {
    return static_cast<const Wrapped&>(graph);
  }
  static const PreparedGraph& bare(const PreparedGraph& graph) { return *wrapped(graph).inner; }

  void declare(Schema& schema) override {
    Faulty::declare(schema);
    schema.slot("inner", inner_, "fgw", "Does the work.");
  }

  Prepared prepare(const Graph& graph) const override {
    if (has("refuses all") || (has("refuses weights") && graph.adjacency.weighted())) {
      throw InputError("not these");
    }
    auto result = std::make_unique<Wrapped>();
    result->inner = inner_->prepare(graph);
    result->graph = &graph;
    result->nodes = graph.nodes();
    result->first_degree = graph.adjacency.degree(0);
    return result;
  }
  Prepared prepare_atom(const Atom& atom) const override {
    auto result = std::make_unique<Wrapped>();
    result->inner = inner_->prepare_atom(atom);
    return result;
  }

  Solution between(const PreparedGraph& first, const PreparedGraph& second, Matrix* coupling,
                   Context& context) const override {
    Solution solution = inner_->between(bare(first), bare(second), coupling, context);
    const Wrapped& left = wrapped(first);
    solution.value +=
        when("symmetry", left.nodes) - when("finite and not negative") +
        when("renumbering", left.first_degree + wrapped(second).first_degree) +
        (has("keeps no reference") ? left.graph->adjacency.edge_count() : 0) +
        (has("refers to the second") ? wrapped(second).graph->adjacency.edge_count() : 0) +
        noise(&context);
    if (coupling != nullptr) {
      (*coupling)(0, 0) += when("marginals", 1e-6);
    }
    return solution;
  }
  double lower_bound(const PreparedGraph& first, const PreparedGraph& second) const override {
    return inner_->lower_bound(bare(first), bare(second)) - 1 + when("lower bound", 1.001);
  }
  std::optional<std::uint64_t> fingerprint(const PreparedGraph& graph) const override {
    return has("fingerprints") ? wrapped(graph).nodes : inner_->fingerprint(bare(graph));
  }

  std::span<const int> node_order(const PreparedGraph& graph) const override {
    return inner_->node_order(bare(graph));
  }
  Solution improve(const PreparedGraph& graph, const PreparedGraph& atom, WarmStart& state,
                   Context& context) const override {
    const bool is_warm = !state.coupling.empty();
    Solution solution = inner_->improve(bare(graph), bare(atom), state, context);
    state.coupling(0, 0) += when("marginals with an atom", 1e-6);
    solution.value += when(is_warm ? "warm starts" : "value of the coupling", 0.1);
    return solution;
  }
  double evaluate(const PreparedGraph& graph, const PreparedGraph& atom,
                  const PaddedMatrix& coupling) const override {
    return inner_->evaluate(bare(graph), bare(atom), coupling);
  }
  void accumulate(const PreparedGraph& graph, const PreparedGraph& atom,
                  const PaddedMatrix& coupling, double weight,
                  AtomStatistics& statistics) const override {
    inner_->accumulate(bare(graph), bare(atom), coupling,
                       has("derivative") ? std::abs(weight) : weight, statistics);
    statistics.structure_weight(0, 0) += when("exact statistics", 1e-6);
  }
  Atom coarsen(const PreparedGraph& graph, const PaddedMatrix& coupling) const override {
    return inner_->coarsen(bare(graph), coupling);
  }
  void widen(const PreparedGraph& graph, AtomBox& box) const override {
    inner_->widen(bare(graph), box);
    box.structure_high *= 1 - when("coarse atom inside the box");
  }
  bool quadratic() const override { return true; }

  Slot<AtomDistance> inner_;
};

GROMLET_COMPONENT(Transport, "faulty-transport-solver", "Wraps an exact solver.");
GROMLET_COMPONENT(Coupler, "faulty-coupling-solver", "Wraps a solver.");
GROMLET_COMPONENT(Apart, "faulty-distance", "Wraps a distance.");

}  // namespace
}  // namespace gromlet::faulty
