file(GLOB faulty_sources CONFIGURE_DEPENDS ${folder}/plugin/*.cpp)
gromlet_add_plugin(faulty SOURCES ${faulty_sources}
                   OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/plugins/faulty")
