#include <algorithm>
#include <cmath>

#include "plain_transport.hpp"
#include "repeats.hpp"
#include "samples.hpp"

namespace gromlet::conformance {
namespace {

struct TransportCase {
  std::string name;
  std::vector<double> rows;
  std::vector<double> columns;
  Matrix cost;
  Matrix next_cost;  ///< For a second solve with the same marginals.
  double tolerance = 0;

  Marginals marginals() const { return {rows, columns}; }
  double optimum(const Matrix& of) const {
    return inner_product(of, cheapest_plan(of, marginals()));
  }
};

std::vector<TransportCase> transport_cases() {
  struct Kind {
    const char* name;
    double low;
    double high;
    bool ties;
  };
  std::vector<TransportCase> cases;
  Random random(1);
  for (const auto& [rows, columns] :
       {std::pair{1, 1}, {1, 3}, {3, 1}, {2, 2}, {3, 4}, {6, 6}, {17, 5}, {7, 11}}) {
    for (const Kind& kind : {Kind{"costs in [0, 1)", 0, 1, false},
                             {"whole costs and equal masses", 0, 3, true},
                             {"large costs of both signs", -1e6, 1e6, false},
                             {"small costs", 0, 1e-6, false}}) {
      TransportCase& added = cases.emplace_back();
      added.rows = kind.ties ? std::vector(rows, 1.0 / rows) : sample_masses(rows, random);
      added.columns =
          kind.ties ? std::vector(columns, 1.0 / columns) : sample_masses(columns, random);
      for (Matrix* cost : {&added.cost, &added.next_cost}) {
        *cost = sample_matrix(rows, columns, kind.low, kind.high, random);
        for (double& value : cost->values()) {
          value = kind.ties ? std::floor(value) : value;
        }
      }
      added.tolerance = kRounding * kind.high;
      added.name = fmt::format("{}\ncost {}\nrows {}\ncolumns {}", kind.name, shown(added.cost),
                               shown(added.rows), shown(added.columns));
    }
  }
  return cases;
}

struct Transported {
  Matrix plan;
  double value = 0;
};

Transported transported(const TransportSolver& solver, const TransportCase& input,
                        const Matrix& cost, Basis& basis, Context& context) {
  std::vector<Entry> plan = {{0, 0, 0.5}};  // Left over, and to be replaced.
  const Solution solution =
      solver.solve(PaddedMatrix(cost), input.marginals(), basis, plan, context);
  return {dense_plan(plan, cost.rows(), cost.columns()), solution.value};
}

}  // namespace

void check_transport_solver(const Subject& subject) {
  const auto& solver = subject.as<TransportSolver>();
  Checks& checks = subject.checks;
  const std::vector<TransportCase> cases = transport_cases();
  const auto afresh = [&](const TransportCase& input, Context& context) {
    Basis basis;
    return transported(solver, input, input.cost, basis, context);
  };
  const auto cost_of_plan = [&](const TransportCase& input) {
    return inner_product(input.cost, afresh(input, subject.context).plan);
  };

  checks.run("marginals", each(cases, [&](const TransportCase& input) {
               expect_coupling(afresh(input, subject.context).plan, input.rows, input.columns);
             }));
  checks.run("value of the plan", each(cases, [&](const TransportCase& input) {
               const auto [plan, value] = afresh(input, subject.context);
               expect_near("the value", value, inner_product(input.cost, plan), input.tolerance);
             }));
  checks.run("lowers the cost", each(cases, [&](const TransportCase& input) {
               const double blind = inner_product(input.cost, product_plan(input.marginals()));
               expect_at_most(
                   "at most the cost a tenth of the way from the product coupling's to "
                   "the optimum",
                   cost_of_plan(input), 0.9 * blind + 0.1 * input.optimum(input.cost),
                   input.tolerance);
             }));
  checks.run_if(solver.exact(), "exact() is false", "optimality",
                each(cases, [&](const TransportCase& input) {
                  expect_near("the plan's cost", cost_of_plan(input), input.optimum(input.cost),
                              input.tolerance);
                }));
  checks.run("kept basis", each(cases, [&](const TransportCase& input) {
               Basis basis;
               transported(solver, input, input.cost, basis, subject.context);
               on("then, with the basis that this left, the cost " + shown(input.next_cost), [&] {
                 const auto [plan, value] =
                     transported(solver, input, input.next_cost, basis, subject.context);
                 expect_coupling(plan, input.rows, input.columns);
                 expect_near("the value", value, inner_product(input.next_cost, plan),
                             input.tolerance);
                 if (solver.exact()) {
                   expect_near("the value", value, input.optimum(input.next_cost), input.tolerance);
                 }
               });
             }));
  check_repeats_and_schedules(subject,
                              calls_for(cases, [&](const TransportCase& input, Context& context) {
                                const auto [plan, value] = afresh(input, context);
                                Archive result;
                                result.put_matrix("plan", plan);
                                result.put_vector("value", {{value}});
                                return result;
                              }));
}

}  // namespace gromlet::conformance
