gromlet_add_plugin(fgw SOURCES bound.cpp descriptors.cpp fgw.cpp layer.cpp partial.cpp precision.cpp problem.cpp
                   space.cpp space_distance.cpp statistics.cpp unbalanced.cpp LIBRARIES fmt::fmt)
