gromlet_add_plugin(composition SOURCES composition.cpp)
