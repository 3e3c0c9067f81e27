#pragma once

#include <gromlet/interfaces/coupling_solver.hpp>

namespace gromlet {

/// Whether annealing takes less time than it saves: the structures are sparse, and the features
/// leave a choice.
bool annealing_pays(const CouplingProblem& problem);

bool is_large_and_dense(const CouplingProblem& problem);

/// Anneals, and writes the gradient at the plan that it ends with. Small graphs take `steps`;
/// larger ones take more, as their plan needs. False if the structures make no difference.
bool write_annealed_cost(const CouplingProblem& problem, int steps, PaddedMatrix& cost,
                         Context& context);

}  // namespace gromlet
