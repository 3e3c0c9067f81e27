// Debian's nauty is linked to a clique finder that is under the GPL, and will not load without
// these three of its functions. Gromlet asks nauty for no cliques, so wheels hold these instead.

#include <stdlib.h>

void clique_unweighted_find_single(void) { abort(); }
void graph_free(void) { abort(); }
void graph_new(void) { abort(); }
