gromlet_add_plugin(align SOURCES align.cpp alignment.cpp alignment_figure.cpp anneal.cpp confidence.cpp
                   known_pairs.cpp network.cpp polish.cpp search.cpp LIBRARIES fmt::fmt)
