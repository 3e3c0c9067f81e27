gromlet_add_plugin(reconstruct SOURCES reconstruct.cpp reconstruction_figure.cpp
                   LIBRARIES fmt::fmt)
