#pragma once

#include <gromlet/interfaces/dictionary.hpp>

#include "seeding.hpp"

namespace gromlet::frame {

struct Schedule {
  /// Declares `iterations`, `rounds`, `tolerance` and `restarts`.
  void declare(Schema& schema);

  int iterations = 10;
  int rounds = 10;
  double tolerance = 1e-4;
  int restarts = 1;
};

struct Fitted {
  Mixture mixture;
  std::vector<TraceRow> trace;
  Matrix distances;  ///< d, under the couplings of the training.
};

/// Expectation maximisation from `restarts` seedings. Returns the best. Each `attempt` has other
/// seedings.
Fitted fit_mixture(const Parts& parts, const Schedule& schedule, const Sample& sample,
                   std::span<const AtomShape> shapes, std::optional<double> sigma, Context& context,
                   int attempt = 0);

}  // namespace gromlet::frame
