gromlet_add_plugin(report-fixtures SOURCES ${folder}/plugin/fixtures.cpp
                   OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/report-plugins")
add_dependencies(${target} gromlet-plugin-report-fixtures)
