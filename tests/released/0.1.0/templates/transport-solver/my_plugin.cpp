#include <algorithm>
#include <gromlet/interfaces/transport_solver.hpp>
#include <gromlet/plugin.hpp>

namespace {
using namespace gromlet;

/// Has the route (i, j) trade destinations with every other for which that is cheaper.
bool trade(Index i, Index j, const PaddedMatrix& cost, Matrix& flow) {
  bool traded = false;
  for (Index k = 0; k < flow.rows() && flow(i, j) > 0; ++k) {
    for (Index l = 0; l < flow.columns(); ++l) {
      const double mass = std::min(flow(i, j), flow(k, l));
      if (mass > 0 && cost(i, l) + cost(k, j) < cost(i, j) + cost(k, l)) {
        flow(i, j) -= mass;
        flow(k, l) -= mass;
        flow(i, l) += mass;
        flow(k, j) += mass;
        traded = true;
      }
    }
  }
  return traded;
}

/// Its plan has the marginals, but may not be optimal. An optimal solver overrides exact().
class PairTrading final : public TransportSolver {
 public:
  void declare(Schema& schema) override {
    schema.parameter("sweeps", sweeps_, "The most passes over the routes.").at_least(1);
  }

  Solution solve(const PaddedMatrix& cost, const Marginals& marginals, Basis& /*basis*/,
                 std::vector<Entry>& plan, Context& context) const override {
    Matrix flow(cost.rows(), cost.columns());
    for (Index i = 0; i < flow.rows(); ++i) {
      for (Index j = 0; j < flow.columns(); ++j) {
        flow(i, j) = marginals.rows[i] * marginals.columns[j];
      }
    }
    Solution solution;
    bool traded = true;
    for (; traded && solution.summary.iterations < sweeps_; ++solution.summary.iterations) {
      context.check_interrupt();
      traded = false;
      for (Index route = 0; route < std::ssize(flow.values()); ++route) {
        traded |= trade(route / flow.columns(), route % flow.columns(), cost, flow);
      }
    }
    solution.summary.stop = traded ? Stop::kIterationLimit : Stop::kNoProgress;

    plan.clear();
    for (int i = 0; i < flow.rows(); ++i) {
      for (int j = 0; j < flow.columns(); ++j) {
        if (flow(i, j) > 0) {
          plan.push_back({i, j, flow(i, j)});
          solution.value += flow(i, j) * cost(i, j);
        }
      }
    }
    return solution;
  }

 private:
  int sweeps_ = 10;
};

GROMLET_COMPONENT(PairTrading, "my-plugin",
                  "Lets pairs of routes trade destinations while it pays.");

}  // namespace
