# find_package(gromlet) gives gromlet_add_plugin(), the SDK as gromlet::gromlet (also named
# gromlet::numerics and gromlet::formats), and the program gromlet::program. Every pipeline sees the
# plugins that are installed in gromlet_PLUGIN_DIRECTORY.

# Found through a link such as /lib -> /usr/lib, the prefix is not where it seems to be.
file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}" gromlet_PACKAGE_DIRECTORY)
include("${gromlet_PACKAGE_DIRECTORY}/gromlet-targets.cmake")
include("${gromlet_PACKAGE_DIRECTORY}/GromletPlugin.cmake")

get_filename_component(gromlet_PREFIX "${gromlet_PACKAGE_DIRECTORY}/../../.." ABSOLUTE)
set(gromlet_PLUGIN_DIRECTORY "${gromlet_PREFIX}/lib/gromlet/plugins")
if(NOT TARGET gromlet::program)
  add_executable(gromlet::program IMPORTED)
  set_target_properties(gromlet::program PROPERTIES IMPORTED_LOCATION "${gromlet_PREFIX}/bin/gromlet")
endif()
