gromlet_add_plugin(fgw SOURCES bound.cpp fgw.cpp space.cpp descriptors.cpp precision.cpp problem.cpp statistics.cpp LIBRARIES fmt::fmt)
