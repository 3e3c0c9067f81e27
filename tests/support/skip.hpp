#pragma once

#include <string>

namespace gromlet::testing {

/// Call it before a test returns for lack of something. The program then ends with the status that
/// CTest reports as a skip. Where GROMLET_NO_SKIPS is set, the test fails unless it is `excused`.
void skip(const std::string& reason, bool excused = false);

}  // namespace gromlet::testing
