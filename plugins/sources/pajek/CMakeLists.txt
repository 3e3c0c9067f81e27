gromlet_add_plugin(pajek SOURCES network.cpp pajek.cpp LIBRARIES fmt::fmt)
