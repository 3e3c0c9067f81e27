find_package(Spectra 1.0 REQUIRED CONFIG)

gromlet_add_plugin(cluster
                   SOURCES cluster_graphs.cpp cluster_nodes.cpp clustering.cpp coordinates.cpp
                           flaws.cpp k_means.cpp leading_eigen.cpp
                   LIBRARIES fmt::fmt Spectra::Spectra)
