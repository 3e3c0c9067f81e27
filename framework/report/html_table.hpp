#pragma once

#include "report/metrics.hpp"

namespace gromlet::report {

/// The comparison table of one task, with its first `most_rows` results.
std::string html_table(const TaskResults& task, std::size_t most_rows);

}  // namespace gromlet::report
