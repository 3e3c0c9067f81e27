gromlet_add_plugin(random-walk SOURCES random_walk.cpp)
