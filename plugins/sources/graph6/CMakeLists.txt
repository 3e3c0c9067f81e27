gromlet_add_plugin(graph6 SOURCES graph6.cpp LIBRARIES fmt::fmt)
