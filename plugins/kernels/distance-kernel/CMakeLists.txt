gromlet_add_plugin(distance-kernel SOURCES distance_kernel.cpp)
