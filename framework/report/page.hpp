#pragma once

#include "core/reporter.hpp"

namespace gromlet::report {

/// One HTML file that needs no other, and has no scripts. Figures that would take it past
/// `most_bytes` are links to their files.
std::string html_page(const RunRecord& run, Index most_bytes = 4'800'000);

}  // namespace gromlet::report
