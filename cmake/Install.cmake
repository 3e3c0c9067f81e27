# What `cmake --install` lays out. Every path is relative to the prefix, so the prefix can move, and
# the build tree has the same shape. The components are runtime, development and mpi.

include(CMakePackageConfigHelpers)

set_target_properties(gromlet-cli PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS gromlet-cli DESTINATION bin COMPONENT runtime)

install(TARGETS gromlet-host gromlet-report LIBRARY DESTINATION lib COMPONENT runtime NAMELINK_SKIP)
install(TARGETS gromlet-core gromlet-io gromlet-numerics gromlet-toolkit gromlet gromlet-sdk-numerics
        gromlet-formats EXPORT gromlet LIBRARY DESTINATION lib COMPONENT runtime NAMELINK_SKIP
        INCLUDES DESTINATION include)

get_property(plugin_folders DIRECTORY plugins PROPERTY SUBDIRECTORIES)
foreach(folder IN LISTS plugin_folders)
  get_property(plugins DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  list(FILTER plugins INCLUDE REGEX "^gromlet-plugin-")
  foreach(plugin IN LISTS plugins)
    # It needs an MPI library, which packages must be able to do without.
    if(plugin STREQUAL "gromlet-plugin-mpi")
      set(component mpi)
    else()
      set(component runtime)
    endif()
    install(TARGETS ${plugin} DESTINATION lib/gromlet/plugins COMPONENT ${component})
  endforeach()
endforeach()

# 0.1 had the source sdf in a library of its own, which would now be reported on every run.
install(CODE [[file(REMOVE "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/lib/gromlet/plugins/sdf.so")]] COMPONENT runtime)
file(REMOVE "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/gromlet/plugins/sdf.so")

install(DIRECTORY share/ DESTINATION share COMPONENT runtime)
install(DIRECTORY configs DESTINATION share/gromlet COMPONENT runtime)
install(FILES README.md LICENSE DESTINATION share/doc/gromlet COMPONENT runtime)
install(DIRECTORY docs licenses DESTINATION share/doc/gromlet COMPONENT runtime)

install(DIRECTORY framework/core/include framework/io/include framework/numerics/include framework/toolkit/include
        "${PROJECT_BINARY_DIR}/framework/toolkit/include" DESTINATION . COMPONENT development)

# For `gromlet new-plugin`.
install(DIRECTORY framework/templates DESTINATION share/gromlet COMPONENT development)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/gromlet")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/framework/templates" "${PROJECT_BINARY_DIR}/share/gromlet/templates"
     SYMBOLIC)

# find_package(gromlet), from the build tree too.
set(package lib/cmake/gromlet)
set(package_files gromlet-config.cmake GromletPlugin.cmake plugin.map)
foreach(file IN LISTS package_files)
  configure_file(cmake/${file} ${package}/${file} COPYONLY)
endforeach()
write_basic_package_version_file(${package}/gromlet-config-version.cmake COMPATIBILITY SameMajorVersion)
list(APPEND package_files gromlet-config-version.cmake)
list(TRANSFORM package_files PREPEND "${PROJECT_BINARY_DIR}/${package}/")
install(FILES ${package_files} DESTINATION ${package} COMPONENT development)

export(EXPORT gromlet NAMESPACE gromlet:: FILE "${PROJECT_BINARY_DIR}/${package}/gromlet-targets.cmake")
install(EXPORT gromlet NAMESPACE gromlet:: FILE gromlet-targets.cmake DESTINATION ${package}
        COMPONENT development)
