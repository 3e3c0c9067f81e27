gromlet_add_layer(core LIBRARIES Boost::headers ${YAML_CPP_LIBRARIES})
target_compile_features(gromlet-core PUBLIC cxx_std_20)
target_compile_definitions(gromlet-core PUBLIC EIGEN_MAX_ALIGN_BYTES=64 GROMLET_VERSION="${PROJECT_VERSION}")
target_include_directories(gromlet-core SYSTEM PRIVATE ${XxHash_INCLUDE_DIRS})
