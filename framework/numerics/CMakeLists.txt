gromlet_add_layer(numerics USES core LIBRARIES Eigen3::Eigen PkgConfig::Highway PkgConfig::Nauty)
# Highway includes its file again, and nauty defines many short macros.
set_source_files_properties(linalg/simd.cpp linalg/products.cpp transport/annealing.cpp transport/assignment.cpp
                            graph/nauty_search.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(gromlet-numerics PRIVATE . linalg)
target_compile_definitions(gromlet-numerics PRIVATE ${GROMLET_VECTOR_TARGETS})
