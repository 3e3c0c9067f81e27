#pragma once

#include "graph_list.hpp"
#include "host/plan/method_plan.hpp"
#include "session.hpp"

namespace gromlet::python {

/// A distance whose components are built once, for any number of calls.
class PlannedDistance {
 public:
  /// `method` is as a pipeline names it, with or without its own `features`.
  PlannedDistance(const host::Registry& registry, const Value& method);

  /// The value, the coupling, the iterations, the gap and the stop, for a list of two graphs.
  std::tuple<double, Matrix, Index, double, std::string> couple(Session& session,
                                                                const GraphList& pair) const;
  /// From each of `rows` to each of `columns`, with the features fitted on `columns`. If `rows` is
  /// null, between all of `columns`.
  Matrix distances(Session& session, const GraphList* rows, const GraphList& columns,
                   long seed) const;

 private:
  host::MethodPlan plan_;
};

}  // namespace gromlet::python
