gromlet_add_plugin(counting-kernels SOURCES counting_kernel.cpp shortest_path.cpp wl.cpp)
