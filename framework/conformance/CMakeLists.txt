# The suites of `gromlet verify-plugin`. Their inputs are tiny, so they are not worth optimising.
file(GLOB conformance_sources CONFIGURE_DEPENDS *.cpp)
add_library(gromlet-conformance STATIC ${conformance_sources})
target_include_directories(gromlet-conformance INTERFACE .)
target_compile_options(gromlet-conformance PRIVATE -O0)
target_link_libraries(gromlet-conformance PRIVATE gromlet-all)
