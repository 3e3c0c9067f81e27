gromlet_add_plugin(edge-table SOURCES edge_table.cpp layout.cpp tables_reader.cpp LIBRARIES
                   fmt::fmt)
