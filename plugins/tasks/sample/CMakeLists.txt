gromlet_add_plugin(sample SOURCES sample.cpp sample_figure.cpp)
