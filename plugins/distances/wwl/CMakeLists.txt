gromlet_add_plugin(wwl SOURCES wwl.cpp)
