#include <algorithm>
#include <cmath>
#include <gromlet/interfaces/coupling_solver.hpp>

#include "plain_transport.hpp"
#include "repeats.hpp"
#include "samples.hpp"

namespace gromlet::conformance {
namespace {

/// Q(S) = curvature·(S + uuᵀSvvᵀ), which is convex or concave by the sign of `curvature`.
class PlainProblem final : public CouplingProblem {
 public:
  /// Problems of one shape have the same marginals.
  PlainProblem(Index rows, Index columns, double curvature, bool free, std::uint64_t variant)
      : curvature_(curvature) {
    Random random(mix(rows, columns));
    rows_ = sample_masses(rows, random);
    columns_ = sample_masses(columns, random);
    random = Random(mix(random.bits(), variant));
    linear_ = sample_matrix(rows, columns, 0, 1, random);
    start_ = sample_matrix(rows, columns, 0, 1, random);
    direction_ = product_plan({sample_matrix(1, rows, -1, 1, random).values(),
                               sample_matrix(1, columns, -1, 1, random).values()});
    marginals = {rows_, columns_};
    free_columns = free;
    constant = 0.25 + std::max(0.0, -curvature);  // F stays above 0, as a distance does.
    linear = PaddedMatrix(linear_);
    seed = variant;
  }
  PlainProblem(const PlainProblem&) = delete;
  PlainProblem& operator=(const PlainProblem&) = delete;

  void gradient(const PaddedMatrix& coupling, PaddedMatrix& result) const override {
    result.assign(PaddedMatrix(gradient_at(coupling.unpadded())));
  }
  void gradient(std::span<const Entry> plan, PaddedMatrix& result) const override {
    result.assign(PaddedMatrix(gradient_at(dense_plan(plan, linear.rows(), linear.columns()))));
  }
  bool start_cost(int variant, PaddedMatrix& result) const override {
    if (variant == 0) {
      result.assign(PaddedMatrix(start_));
    }
    return variant == 0;
  }

  double value(const Matrix& coupling) const {
    return constant +
           (inner_product(gradient_at(coupling), coupling) + inner_product(linear_, coupling)) / 2;
  }
  Marginals fixed() const {
    return {rows_, free_columns ? std::span<double>() : marginals.columns};
  }

  /// Near a local minimum, by conditional gradient steps.
  Matrix good_coupling() const {
    Matrix coupling = product_plan(marginals);
    for (int step = 0; step < 12; ++step) {
      const Matrix vertex = cheapest_plan(gradient_at(coupling), fixed());
      const Matrix from = coupling;
      for (const double share : {1.0, 0.5, 0.2, 0.05}) {
        Matrix blend = from;
        std::ranges::transform(from.values(), vertex.values(), blend.data(),
                               [&](double old, double to) { return old + share * (to - old); });
        coupling = value(blend) < value(coupling) ? blend : coupling;
      }
    }
    return coupling;
  }

  Matrix start_coupling() const { return cheapest_plan(start_, fixed()); }

 private:
  Matrix gradient_at(const Matrix& coupling) const {
    expect_shape("a coupling", coupling, linear.rows(), linear.columns());
    const double along = inner_product(direction_, coupling);
    Matrix result = linear_;
    for (std::size_t at = 0; at < result.values().size(); ++at) {
      result.data()[at] += curvature_ * (coupling.data()[at] + along * direction_.data()[at]);
    }
    return result;
  }

  std::vector<double> rows_;
  std::vector<double> columns_;
  Matrix linear_;
  Matrix start_;
  Matrix direction_;
  double curvature_;
};

struct CouplingCase {
  std::string name;
  std::shared_ptr<const PlainProblem> problem;
  std::shared_ptr<const PlainProblem> moved;  ///< As after a move of the atom.
  Matrix good;
  bool is_linear = false;  ///< Then `good` is optimal, and there is no other local minimum.
};

std::vector<CouplingCase> coupling_cases(bool free_columns) {
  std::vector<CouplingCase> cases;
  for (const auto& [rows, columns] : {std::pair{1, 1}, {1, 3}, {3, 1}, {3, 3}, {4, 9}, {10, 5}}) {
    for (const double curvature : {0.0, 0.5, 20.0, -4.0}) {
      const auto problem =
          std::make_shared<PlainProblem>(rows, columns, curvature, free_columns, 0);
      cases.push_back(
          {fmt::format("Q(S) = {} (S + uu'Svv'){}\nL {}\nrows {}\ncolumns {}", curvature,
                       free_columns ? ", with free columns" : "", shown(problem->linear.unpadded()),
                       shown(problem->marginals.rows), shown(problem->marginals.columns)),
           problem, std::make_shared<PlainProblem>(rows, columns, curvature, free_columns, 1),
           problem->good_coupling(), curvature == 0});
    }
  }
  return cases;
}

class CouplingChecks {
 public:
  CouplingChecks(const CouplingSolver& solver, Context& context)
      : solver_(solver), context_(context) {}

  void marginals(const CouplingCase& input) const {
    WarmStart state;
    solver_.solve(*input.problem, state, context_);
    expect_feasible(*input.problem, state);
  }

  void value(const CouplingCase& input) const {
    WarmStart state;
    const double value = solver_.solve(*input.problem, state, context_).value;
    expect_value(*input.problem, state, value);
  }

  void descent(const CouplingCase& input) const {
    if (input.is_linear) {
      const PlainProblem& problem = *input.problem;
      WarmStart state;
      solver_.solve(problem, state, context_);
      const double blind = std::min(problem.value(product_plan(problem.marginals)),
                                    problem.value(problem.start_coupling()));
      expect_at_most("at most F halfway from the start to the minimum",
                     problem.value(state.coupling.unpadded()),
                     (blind + problem.value(input.good)) / 2, 1e-3);
    }
  }

  void warm_starts(const CouplingCase& input) const {
    WarmStart state;
    solver_.solve(*input.problem, state, context_);
    on("from its own coupling", [&] { go_on(*input.problem, state); });
    on("from that, after L has changed", [&] { go_on(*input.moved, state); });
    on("from a good coupling, without a basis", [&] {
      state = {PaddedMatrix(input.good), {}};
      go_on(*input.problem, state);
    });
  }

 private:
  static void expect_feasible(const PlainProblem& problem, const WarmStart& state) {
    const Matrix coupling = state.coupling.unpadded();
    expect_shape("a coupling", coupling, problem.linear.rows(), problem.linear.columns());
    expect_coupling(coupling, problem.fixed().rows, problem.fixed().columns);
    for (Index i = 0; i < coupling.rows(); ++i) {
      for (Index j = coupling.columns(); j < state.coupling.stride(); ++j) {
        expect_near("the padding of each row", state.coupling(i, j), 0, 0);
      }
    }
  }

  static void expect_value(const PlainProblem& problem, const WarmStart& state, double value) {
    const double expected = problem.value(state.coupling.unpadded());
    expect_near("the value", value, expected, kRounding * expected);
  }

  void go_on(const PlainProblem& problem, WarmStart& state) const {
    const double before = problem.value(state.coupling.unpadded());
    const double value = solver_.solve(problem, state, context_).value;
    expect_feasible(problem, state);
    expect_value(problem, state, value);
    expect_at_most("at most F of the warm start", value, before, kRounding * before);
  }

  const CouplingSolver& solver_;
  Context& context_;
};

}  // namespace

void check_coupling_solver(const Subject& subject) {
  const auto& solver = subject.as<CouplingSolver>();
  Checks& checks = subject.checks;
  const CouplingChecks check(solver, subject.context);
  const std::vector<CouplingCase> cases = coupling_cases(false);

  checks.run("marginals", each(cases, [&](const auto& input) { check.marginals(input); }));
  checks.run("value of the coupling", each(cases, [&](const auto& input) { check.value(input); }));
  checks.run("descent", each(cases, [&](const auto& input) { check.descent(input); }));
  checks.run("warm starts", each(cases, [&](const auto& input) { check.warm_starts(input); }));
  checks.run_if(solver.handles_free_columns(), "handles_free_columns() is false", "free columns",
                [&] {
                  each(coupling_cases(true), [&](const CouplingCase& input) {
                    check.marginals(input);
                    check.value(input);
                    check.descent(input);
                    check.warm_starts(input);
                  })();
                });
  check_repeats_and_schedules(
      subject, calls_for(cases, [&](const CouplingCase& input, Context& context) {
        WarmStart state;
        Archive result;
        result.put_vector("value", {{solver.solve(*input.problem, state, context).value}});
        result.put_matrix("coupling", state.coupling.unpadded());
        return result;
      }));
}

}  // namespace gromlet::conformance
