"""Shapes as CAJAL stores them: on each line, an id and the upper triangle of a distance matrix."""

from pathlib import Path
from typing import Any

import numpy as np
from scipy.spatial.distance import squareform


def read_shapes(path: str | Path) -> list[Any]:
    return [squareform(row) for row in np.genfromtxt(path, delimiter=",", skip_header=1)[:, 1:]]
