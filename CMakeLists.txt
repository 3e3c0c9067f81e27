cmake_minimum_required(VERSION 3.22)
project(gromlet VERSION 0.1.0 LANGUAGES C CXX)

option(GROMLET_TESTS "Build the tests" ON)
option(GROMLET_SANITIZE "Build with ASan and UBSan" OFF)
option(GROMLET_WERROR "Treat warnings as errors" OFF)

include(cmake/BuildSettings.cmake)
include(cmake/Dependencies.cmake)
include(cmake/GromletPlugin.cmake)

add_subdirectory(framework)
add_subdirectory(plugins)
include(cmake/Install.cmake)
include(cmake/Package.cmake)
if(GROMLET_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
