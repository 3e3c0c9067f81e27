gromlet_add_plugin(neighbors SOURCES neighbors.cpp search.cpp LIBRARIES fmt::fmt)
