gromlet_add_plugin(fit SOURCES convergence_figure.cpp fit.cpp subgraphs.cpp LIBRARIES fmt::fmt)
