gromlet_add_plugin(sample SOURCES sample.cpp atom_profile.cpp sample_figure.cpp)
