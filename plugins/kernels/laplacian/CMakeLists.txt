gromlet_add_plugin(laplacian-kernels
                   SOURCES adaptation.cpp exact_cost.cpp exact_graph.cpp factorization.cpp flg.cpp gaussian.cpp
                           hierarchy.cpp laplacian_factor.cpp laplacian_kernel.cpp lg.cpp mlg.cpp mlg_exact.cpp
                           patch.cpp references.cpp subgraph.cpp
                   LIBRARIES fmt::fmt PkgConfig::Highway)
target_include_directories(gromlet-plugin-laplacian-kernels PRIVATE .)
set_source_files_properties(factorization.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
