#include <algorithm>
#include <gromlet/interfaces/transport_solver.hpp>
#include <gromlet/plugin.hpp>

namespace {
using namespace gromlet;

/// The plan has the marginals but need not be optimal. A solver whose plan is overrides exact().
class CheapestFirst final : public TransportSolver {
 public:
  Solution solve(const PaddedMatrix& cost, const Marginals& marginals, Basis& /*basis*/,
                 std::vector<Entry>& plan, Context& /*context*/) const override {
    std::vector<Entry> routes;
    for (int row = 0; row < cost.rows(); ++row) {
      for (int column = 0; column < cost.columns(); ++column) {
        routes.push_back({row, column, cost(row, column)});
      }
    }
    std::ranges::stable_sort(routes, {}, &Entry::value);

    std::vector<double> supply(marginals.rows.begin(), marginals.rows.end());
    std::vector<double> demand(marginals.columns.begin(), marginals.columns.end());
    Solution solution;
    plan.clear();
    for (const auto& [row, column, price] : routes) {
      if (const double mass = std::min(supply[row], demand[column]); mass > 0) {
        plan.push_back({row, column, mass});
        supply[row] -= mass;
        demand[column] -= mass;
        solution.value += mass * price;
        ++solution.summary.iterations;
      }
    }
    return solution;
  }
};

GROMLET_COMPONENT(CheapestFirst, "my-plugin", "Greedy transport: fills the cheapest routes first.");

}  // namespace
