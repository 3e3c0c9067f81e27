gromlet_add_plugin(entropic SOURCES entropic.cpp)
