# Each folder FAMILY/NAME is one shared library.
set(GROMLET_PLUGIN_DIRECTORY "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/gromlet/plugins")
file(GLOB plugin_lists CONFIGURE_DEPENDS */*/CMakeLists.txt)
foreach(plugin_list IN LISTS plugin_lists)
  get_filename_component(folder "${plugin_list}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
gromlet_check_includes(plugins core io numerics toolkit)
