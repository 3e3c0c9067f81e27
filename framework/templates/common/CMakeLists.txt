cmake_minimum_required(VERSION 3.22)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo")
project(my-plugin LANGUAGES CXX)

# If the hint is gone, this finds the gromlet on the PATH. CMAKE_PREFIX_PATH comes before both.
find_package(gromlet REQUIRED HINTS "@PREFIX@")

gromlet_add_plugin(my-plugin SOURCES my_plugin.cpp)
install(TARGETS gromlet-plugin-my-plugin DESTINATION "${gromlet_PLUGIN_DIRECTORY}")

enable_testing()
add_test(NAME conformance WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
         COMMAND gromlet::program verify-plugin $<TARGET_FILE:gromlet-plugin-my-plugin>@SAMPLE@)
add_test(NAME pipeline
         COMMAND gromlet::program run "${PROJECT_SOURCE_DIR}/pipeline.yaml" --set plugins=.
                 --out test-run --overwrite)
