gromlet_add_plugin(couple SOURCES couple.cpp coupling_figure.cpp LIBRARIES fmt::fmt)
