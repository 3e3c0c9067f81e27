if(TARGET gromlet-plugin-mpi AND MPIEXEC_EXECUTABLE)
  target_compile_definitions(${target} PRIVATE GROMLET_MPIEXEC="${MPIEXEC_EXECUTABLE}")
  gromlet_add_plugin(mortal SOURCES ${folder}/mortal/mortal.cpp LIBRARIES PkgConfig::Highway
                     OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/plugins/mortal")
  add_dependencies(${target} gromlet-plugin-mortal)
else()
  set_target_properties(${target} PROPERTIES SOURCES ${folder}/absent/absent.cpp)
  set_tests_properties(${folder} PROPERTIES SKIP_RETURN_CODE 77)
endif()
