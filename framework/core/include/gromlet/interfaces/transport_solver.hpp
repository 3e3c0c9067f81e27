#pragma once

#include <cstdint>
#include <gromlet/component.hpp>
#include <gromlet/context.hpp>
#include <gromlet/matrix.hpp>

namespace gromlet {

enum class Stop {
  kConverged,
  kIterationLimit,
  kNoProgress,  ///< A step would not have lowered the value.
};
const char* to_string(Stop stop);

/// Not converging is data, not an error.
struct SolveSummary {
  Index iterations = 0;
  double gap = 0;  ///< The solver's own measure of the way left to an optimum.
  Stop stop = Stop::kConverged;
};

struct Solution {
  double value = 0;
  SolveSummary summary;
};

/// Positive masses that each sum to 1.
struct Marginals {
  std::span<const double> rows;     ///< μ
  std::span<const double> columns;  ///< ν
};

/// What a transport solver keeps between solves with the same marginals. Empty at first.
using Basis = std::vector<std::int64_t>;

/// Minimises ⟨cost, S⟩ over the couplings S of the marginals.
class TransportSolver : public Component {
 public:
  static constexpr const char* kInterface = "transport-solver";
  ~TransportSolver() override;

  /// Replaces `plan` with the entries of S, which has the marginals even when it is not optimal.
  virtual Solution solve(const PaddedMatrix& cost, const Marginals& marginals, Basis& basis,
                         std::vector<Entry>& plan, Context& context) const = 0;
  /// Whether the plan is optimal to rounding.
  virtual bool exact() const { return false; }
};

}  // namespace gromlet
