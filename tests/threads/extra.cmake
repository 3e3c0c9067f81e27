gromlet_add_plugin(sharing SOURCES ${folder}/plugin/sharing.cpp
                   OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/plugins/sharing")
