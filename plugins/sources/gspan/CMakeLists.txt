gromlet_add_plugin(gspan SOURCES gspan.cpp)
