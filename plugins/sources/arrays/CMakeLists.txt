gromlet_add_plugin(arrays SOURCES array_source.cpp matrix.cpp matrix_graph.cpp nearest.cpp point_text.cpp points.cpp
                   sparse_matrix.cpp subjects.cpp text_matrix.cpp LIBRARIES fmt::fmt)
