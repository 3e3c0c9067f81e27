gromlet_add_plugin(sinkhorn SOURCES sinkhorn.cpp)
