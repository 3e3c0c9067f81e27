# find_package(gromlet) gives gromlet_add_plugin(), the libraries gromlet::gromlet, gromlet::numerics
# and gromlet::formats, and the program gromlet::program.

include("${CMAKE_CURRENT_LIST_DIR}/gromlet-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/GromletPlugin.cmake")

if(NOT TARGET gromlet::program)
  get_filename_component(gromlet_PROGRAM "${CMAKE_CURRENT_LIST_DIR}/../../../bin/gromlet" ABSOLUTE)
  add_executable(gromlet::program IMPORTED)
  set_target_properties(gromlet::program PROPERTIES IMPORTED_LOCATION "${gromlet_PROGRAM}")
endif()
