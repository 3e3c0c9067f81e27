#include <doctest/doctest.h>

#include "support/skip.hpp"

TEST_CASE("the mpi executor") { gromlet::testing::skip("it was not built, for lack of MPI"); }
