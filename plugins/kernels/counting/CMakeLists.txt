gromlet_add_plugin(counting-kernels SOURCES counting_kernel.cpp paths.cpp pyramid_match.cpp shortest_path.cpp wl.cpp
                   LIBRARIES fmt::fmt)
