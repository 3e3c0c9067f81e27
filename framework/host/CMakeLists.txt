gromlet_add_layer(host USES core io LIBRARIES Boost::headers TBB::tbb ${CMAKE_DL_LIBS})
target_compile_definitions(gromlet-host PRIVATE BOOST_DLL_USE_STD_FS)

if(GROMLET_SANITIZE_THREADS)
  set_source_files_properties(exec/thread_pool.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                              COMPILE_OPTIONS -fno-sanitize=thread COMPILE_DEFINITIONS GROMLET_SANITIZE_THREADS)
endif()
