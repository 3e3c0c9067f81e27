gromlet_add_plugin(predict-links SOURCES hidden_links.cpp predict_links.cpp LIBRARIES fmt::fmt)
