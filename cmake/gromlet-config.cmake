# find_package(gromlet) gives gromlet_add_plugin(), the libraries gromlet::gromlet, gromlet::numerics
# and gromlet::formats, and the program gromlet::program. Every pipeline sees the plugins that are
# installed in gromlet_PLUGIN_DIRECTORY.

include("${CMAKE_CURRENT_LIST_DIR}/gromlet-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/GromletPlugin.cmake")

get_filename_component(gromlet_PLUGIN_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}/../../gromlet/plugins" ABSOLUTE)

if(NOT TARGET gromlet::program)
  get_filename_component(gromlet_PROGRAM "${CMAKE_CURRENT_LIST_DIR}/../../../bin/gromlet" ABSOLUTE)
  add_executable(gromlet::program IMPORTED)
  set_target_properties(gromlet::program PROPERTIES IMPORTED_LOCATION "${gromlet_PROGRAM}")
endif()
