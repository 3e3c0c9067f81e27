#pragma once

namespace gromlet::cli {

/// The whole of the `gromlet` command, with main()'s arguments and result.
int run_program(int count, char** words);

}  // namespace gromlet::cli
