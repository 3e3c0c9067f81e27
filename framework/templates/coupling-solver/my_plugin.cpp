#include <gromlet/interfaces/coupling_solver.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/multistart.hpp>

namespace {
using namespace gromlet;

class VertexHopping final : public CouplingSolver {
 public:
  void declare(Schema& schema) override {
    schema.parameter("iterations", iterations_, "The most steps in one solve.").at_least(1);
    // The host fills a slot with whichever component the pipeline names.
    schema.slot("transport", transport_, "network-simplex", "Finds the next vertex.");
  }

  Solution solve(const CouplingProblem& problem, WarmStart& state,
                 Context& context) const override {
    PaddedMatrix gradient;
    if (state.coupling.empty()) {
      problem.start_cost(0, gradient);
      state.coupling = cheapest(gradient, problem, state.basis, context);
    }
    problem.gradient(state.coupling, gradient);
    Solution best{objective(problem, state.coupling, gradient), {.stop = Stop::kIterationLimit}};
    while (best.summary.iterations < iterations_) {
      context.check_interrupt();
      ++best.summary.iterations;
      PaddedMatrix next = cheapest(gradient, problem, state.basis, context);
      problem.gradient(next, gradient);
      const double value = objective(problem, next, gradient);
      if (value >= best.value) {  // The result must never be worse than the warm start.
        best.summary.stop = Stop::kNoProgress;
        break;
      }
      best.value = value;
      state.coupling = std::move(next);
    }
    return best;
  }

 private:
  PaddedMatrix cheapest(const PaddedMatrix& cost, const CouplingProblem& problem, Basis& basis,
                        Context& context) const {
    std::vector<Entry> plan;
    transport_->solve(cost, problem.marginals, basis, plan, context);
    PaddedMatrix coupling(cost.rows(), cost.columns());
    for (const Entry& entry : plan) {
      coupling(entry.row, entry.column) += entry.value;
    }
    return coupling;
  }

  int iterations_ = 20;
  Slot<TransportSolver> transport_;
};

GROMLET_COMPONENT(VertexHopping, "my-plugin",
                  "Jumps to the gradient's transport plan while that lowers the value.");

}  // namespace
