if(GROMLET_MPI AND MPI_C_FOUND)
  gromlet_add_plugin(mpi SOURCES dispatcher.cpp mpi.cpp on_demand.cpp world.cpp
                     LIBRARIES MPI::MPI_C PkgConfig::Highway)
  target_compile_definitions(gromlet-plugin-mpi PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
endif()
