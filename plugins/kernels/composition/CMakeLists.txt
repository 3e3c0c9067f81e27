gromlet_add_plugin(composition SOURCES auto.cpp composition.cpp survey.cpp LIBRARIES fmt::fmt)
