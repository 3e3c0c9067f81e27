#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/multistart.hpp>

namespace {
using namespace gromlet;

/// The base class tries several `starts`, and keeps the best.
class VertexHopping final : public MultistartSolver {
 public:
  VertexHopping() : MultistartSolver(/*small_iterations=*/20, /*warm_iterations=*/20) {}
  bool handles_free_columns() const override { return false; }

  void declare(Schema& schema) override {
    MultistartSolver::declare(schema);
    // The host fills a slot with whichever component the pipeline names.
    schema.slot("transport", transport_, "network-simplex", "Finds the next vertex.");
  }

 private:
  Solution descend(const CouplingProblem& problem, const PaddedMatrix* start_cost, Budget budget,
                   WarmStart& state, Context& context) const override {
    if (start_cost != nullptr) {
      state.coupling = cheapest(*start_cost, problem, state.basis, context);
    }
    PaddedMatrix gradient;
    problem.gradient(state.coupling, gradient);
    Solution best{objective(problem, state.coupling, gradient), {.stop = Stop::kIterationLimit}};
    while (best.summary.iterations < budget.iterations) {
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

  Slot<TransportSolver> transport_;
};

GROMLET_COMPONENT(VertexHopping, "my-plugin",
                  "Jumps to the gradient's transport plan while that lowers the value.");

}  // namespace
