gromlet_add_plugin(transport-embeddings
                   SOURCES atom_embedding.cpp flat_atom.cpp gdl.cpp gwf.cpp linear_fgw.cpp simplex_fit.cpp srgw.cpp)
