#pragma once

#include "graph_list.hpp"
#include "session.hpp"

namespace gromlet::python {

/// `data` is a pipeline's `data`.
/// With how they were read.
std::pair<std::vector<Graph>, Value> read_graphs(Session& session, const Value& data);

/// Returns the results. `graphs`, unless it is null, takes the place of the pipeline's `data`.
Value run(Session& session, Value written, const GraphList* graphs, const std::string& out,
          bool overwrite, bool resume);

/// Contents by name.
using Files = std::map<std::string, std::string>;

/// Runs one task on one method without a run folder. Returns its metrics and its files.
std::pair<Value, Files> run_in_memory(Session& session, const Value& method, const Value& task,
                                      const GraphList& graphs, long seed, const GraphList* more);

}  // namespace gromlet::python
