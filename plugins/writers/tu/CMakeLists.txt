gromlet_add_plugin(tu-writer SOURCES tu_writer.cpp LIBRARIES fmt::fmt)
