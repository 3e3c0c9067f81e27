"""POT's functions on Gromlet's solvers: `from gromlet import ot` in place of `import ot`."""

from gromlet.ot import gromov
from gromlet.ot._linear import dist, emd, emd2, unif
from gromlet.ot.gromov import (
    fused_gromov_wasserstein,
    fused_gromov_wasserstein2,
    gromov_barycenters,
    gromov_wasserstein,
    gromov_wasserstein2,
)

__all__ = [
    "dist",
    "emd",
    "emd2",
    "fused_gromov_wasserstein",
    "fused_gromov_wasserstein2",
    "gromov",
    "gromov_barycenters",
    "gromov_wasserstein",
    "gromov_wasserstein2",
    "unif",
]
