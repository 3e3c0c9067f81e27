gromlet_add_plugin(wl-labels SOURCES wl_labels.cpp LIBRARIES fmt::fmt)
