gromlet_add_plugin(node-kernels SOURCES node_kernels.cpp)
