#pragma once

#include "graph_list.hpp"
#include "session.hpp"

namespace gromlet::python {

// `method` is a distance as a pipeline names it, with or without its own `features`.

/// {value, iterations, gap, stop} and the coupling, for a list of two graphs.
std::pair<Value, Matrix> couple(Session& session, const Value& method, const GraphList& pair);

/// From each of `rows` to each of `columns`, with the features fitted on `columns`. If `rows` is
/// null, between all of `columns`.
Matrix distances(Session& session, const Value& method, const GraphList* rows,
                 const GraphList& columns, long seed);

}  // namespace gromlet::python
