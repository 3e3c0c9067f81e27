gromlet_add_plugin(matrix SOURCES matrix.cpp)
