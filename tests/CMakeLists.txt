find_package(doctest REQUIRED)

# The code under test is in the libraries; optimising the tests would only slow the build.
add_compile_options(-O0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(gromlet-test-support STATIC ${support_sources})
# It must be the first to include doctest.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(gromlet-test-support PUBLIC .)
target_link_libraries(gromlet-test-support PUBLIC gromlet-all doctest::doctest
                      PkgConfig::Highway)
target_compile_definitions(gromlet-test-support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                           PRIVATE GROMLET_SOURCE_DIRECTORY="${PROJECT_SOURCE_DIR}"
                           GROMLET_BUILD_DIRECTORY="${PROJECT_BINARY_DIR}")

# The cases of a suite named "needs THING" may skip, so CTest lists them apart from the others.
function(add_doctests folder target)
  add_test(NAME ${folder} COMMAND ${target} "--test-suite-exclude=needs *")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(needs "")
  foreach(source IN LISTS ARGN)
    file(READ "${source}" text)
    string(REGEX MATCHALL "test_suite\\(\"needs [^\"]+" found "${text}")
    list(TRANSFORM found REPLACE ".*\"needs " "")
    list(APPEND needs ${found})
  endforeach()
  list(REMOVE_DUPLICATES needs)
  foreach(need IN LISTS needs)
    string(REPLACE " " "-" name "${folder}/needs-${need}")
    add_test(NAME ${name} COMMAND ${target} "--test-suite=needs ${need}")
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

# One program for each folder of *_test.cpp files. A folder's own extra.cmake can add to ${target}.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.cpp)
list(TRANSFORM test_sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE test_folders)
list(REMOVE_DUPLICATES test_folders)
if(GROMLET_SANITIZE_THREADS)
  set(test_folders framework/host framework/numerics threads)
endif()
foreach(folder IN LISTS test_folders)
  string(REPLACE "/" "-" target "test-${folder}")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE gromlet-test-support)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  add_doctests(${folder} ${target} ${sources})
  include(${CMAKE_CURRENT_SOURCE_DIR}/${folder}/extra.cmake OPTIONAL)
endforeach()

# These drive the program and compilers from outside, so sanitizers would add only time.
if(NOT GROMLET_SANITIZE AND NOT GROMLET_SANITIZE_THREADS)
  find_program(GROMLET_TEST_PYTHON python3 HINTS /usr/bin REQUIRED)
  add_subdirectory(authoring)
  add_subdirectory(released)
endif()
if(GROMLET_PYTHON)
  add_subdirectory(python)
endif()
