gromlet_add_plugin(gin SOURCES gin.cpp LIBRARIES fmt::fmt)
