gromlet_add_plugin(ipot SOURCES ipot.cpp)
