if(GROMLET_MPI AND MPI_C_FOUND)
  gromlet_add_plugin(mpi SOURCES dispatcher.cpp follower.cpp leader.cpp mpi.cpp transfer.cpp world.cpp
                     LIBRARIES Boost::headers MPI::MPI_C PkgConfig::Highway)
  target_compile_definitions(gromlet-plugin-mpi PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
endif()
