function(add_faulty_plugin name component)
  gromlet_add_plugin(${name} SOURCES end_to_end/plugins/faulty.cpp
                     OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/plugins/${name}")
  target_compile_definitions(gromlet-plugin-${name} PRIVATE FAULTY_NAME="${component}" ${ARGN})
endfunction()

add_faulty_plugin(throwing throwing)
add_faulty_plugin(clashing rbf)
add_faulty_plugin(other-abi futuristic GROMLET_ABI_VERSION=999)
add_faulty_plugin(other-alignment aligned FAULTY_ALIGNMENT=16)
add_faulty_plugin(bad-start unstarted FAULTY_START)
gromlet_add_plugin(unruly SOURCES end_to_end/plugins/unruly.cpp
                   OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/plugins/unruly")
