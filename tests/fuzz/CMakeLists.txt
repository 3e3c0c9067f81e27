# A project of its own, because it needs Clang. tests/fuzz/run builds and runs it.
cmake_minimum_required(VERSION 3.22)
project(gromlet-fuzz LANGUAGES C CXX)
get_filename_component(root "${PROJECT_SOURCE_DIR}/../.." ABSOLUTE)
find_package(fmt REQUIRED)

# The real host and plugins, built so that libFuzzer sees their branches. Optimising them would take
# longer than a usual search.
set(CMAKE_BUILD_TYPE Fuzz)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)
set(GROMLET_TESTS OFF)
add_compile_options(-O0 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined
                    -fno-sanitize-recover=all)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=address,undefined)
# Clang links the sanitizers into the program alone, so plugins must be allowed to lack them.
set(CMAKE_CXX_STANDARD_LIBRARIES -Wl,-z,undefs)
add_subdirectory(${root} gromlet EXCLUDE_FROM_ALL)

add_executable(fuzz fuzz.cpp ${root}/tests/plugins/models/mutants.cpp)
target_include_directories(fuzz PRIVATE ${root}/tests)
target_compile_definitions(fuzz PRIVATE GROMLET_SAMPLES="${root}/tests/data/samples")
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(fuzz PRIVATE gromlet-all)

# Tasks and writers read no files.
get_property(folders DIRECTORY ${root}/plugins PROPERTY SUBDIRECTORIES)
list(FILTER folders EXCLUDE REGEX "/plugins/(tasks|writers|executors)/")
foreach(folder IN LISTS folders)
  get_property(plugins DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
  add_dependencies(fuzz ${plugins})
endforeach()
