#include <algorithm>
#include <gromlet/interfaces/coupling_solver.hpp>
#include <gromlet/plugin.hpp>
#include <stdexcept>
#include <thread>

namespace gromlet {
namespace {

/// Both forms of the gradient, at a point that has its mass in one row.
std::vector<double> gradients_at(const CouplingProblem& problem, int row) {
  const std::vector<Entry> plan = {{row, 0, 0.5}, {row, 1, 0.5}};
  PaddedMatrix point(problem.linear.rows(), problem.linear.columns());
  point(row, 0) = point(row, 1) = 0.5;
  std::array<PaddedMatrix, 2> gradients;
  problem.gradient(point, gradients[0]);
  problem.gradient(plan, gradients[1]);
  std::vector<double> values;
  for (const PaddedMatrix& gradient : gradients) {
    for (Index i = 0; i < gradient.rows(); ++i) {
      values.push_back(gradient(i, 0));
    }
  }
  return values;
}

class Sharing final : public CouplingSolver {
  void declare(Schema& schema) override {
    schema.slot("inner", inner_, "conditional-gradient", "Does the work.");
  }

  Solution solve(const CouplingProblem& problem, WarmStart& state,
                 Context& context) const override {
    constexpr int kThreads = 4;
    std::array<bool, kThreads> differs = {};
    std::vector<std::vector<double>> expected(kThreads);
    for (int row = 0; row < kThreads; ++row) {
      expected[row] = gradients_at(problem, row);
    }
    std::array<std::thread, kThreads> threads;
    for (int row = 0; row < kThreads; ++row) {
      threads[row] = std::thread([&, row] {
        for (int turn = 0; turn < 50; ++turn) {
          differs[row] |= gradients_at(problem, row) != expected[row];
        }
      });
    }
    std::ranges::for_each(threads, &std::thread::join);
    if (std::ranges::count(differs, true) > 0) {
      throw std::runtime_error("a gradient changed while other threads took theirs");
    }
    return inner_->solve(problem, state, context);
  }

  Slot<CouplingSolver> inner_;
};

GROMLET_COMPONENT(Sharing, "sharing", "Takes gradients on several threads before it solves.");

}  // namespace
}  // namespace gromlet
