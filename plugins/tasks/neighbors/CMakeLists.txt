gromlet_add_plugin(neighbors SOURCES neighbors.cpp search.cpp LIBRARIES gromlet::numerics fmt::fmt)
