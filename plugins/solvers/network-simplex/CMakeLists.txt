gromlet_add_plugin(network-simplex SOURCES network_simplex.cpp basis_tree.cpp pricing.cpp LIBRARIES PkgConfig::Highway)
target_include_directories(gromlet-plugin-network-simplex PRIVATE .)
set_source_files_properties(pricing.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
