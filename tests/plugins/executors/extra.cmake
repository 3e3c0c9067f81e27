if(TARGET gromlet-plugin-mpi AND MPIEXEC_EXECUTABLE)
  target_compile_definitions(${target} PRIVATE GROMLET_MPIEXEC="${MPIEXEC_EXECUTABLE}")
  gromlet_add_plugin(mortal SOURCES ${folder}/mortal/mortal.cpp LIBRARIES PkgConfig::Highway
                     OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/plugins/mortal")
  add_dependencies(${target} gromlet-plugin-mortal)
else()
  target_compile_definitions(${target} PRIVATE GROMLET_MPIEXEC="")
  set_tests_properties(${folder} PROPERTIES DISABLED ON)
endif()
