"""One pair at a time beside POT: large sparse graphs, large point clouds, and molecules."""

import itertools
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import ot
from harness import data_folder, package, peer, run, table, timed, write_tu
from peers import EXPERT, PIVOTS
from scipy.spatial.distance import cdist

MEAN_DEGREE = 6
LABELS = 5


def write_pair(folder: Path, nodes: int) -> None:
    """Two random graphs in TU format, with labels drawn at random."""
    random = np.random.default_rng(nodes)
    edges = random.integers(nodes, size=(2, nodes * MEAN_DEGREE // 2, 2))
    write_tu(folder, list(edges), list(random.integers(LABELS, size=(2, nodes))))


def rows() -> Iterator[list[str]]:
    for nodes in (1000, 3000):
        with tempfile.TemporaryDirectory() as folder:
            write_pair(Path(folder), nodes)
            theirs = peer("fgw", Path(folder), 2)
            ours = run({"data": {"path": folder}, "methods": {"d": "fgw"}, "tasks": ["matrix"]})
        yield [
            f"{nodes:,}",
            f"{theirs['seconds']:.1f}",
            f"{ours.seconds:.2f}",
            f"{theirs['seconds'] / ours.seconds:.1f}×",
            f"{ours.metric('mean') / theirs['values'][0]:.4f}",
            f"{ours.megabytes:.0f}",
        ]


def clouds() -> Iterator[list[str]]:
    """GW between three pairs of Gaussian clouds in space, given as matrices of distances."""
    gromlet, random = package(), np.random.default_rng(0)
    solve = partial(ot.gromov.gromov_wasserstein2, numItermaxEmd=PIVOTS, **EXPERT)
    for sizes in (500, 500), (1000, 1000), (700, 900):
        figures = []
        for _ in range(3):
            pair = [cdist(x, x) for x in (random.normal(size=(size, 3)) for size in sizes)]
            graphs = [gromlet.Graph(np.zeros_like(each), structure=each) for each in pair]
            seconds, solution = timed(partial(gromlet.fgw, *graphs, alpha=1))
            figures.append([*timed(partial(solve, *pair)), seconds, solution.value])
        theirs, their_value, ours, value = np.mean(figures, 0)
        cells = [f"{theirs:.2f}", f"{ours:.2f}", f"{theirs / ours:.1f}×"]
        yield [f"{sizes[0]:,} and {sizes[1]:,}", *cells, f"{value / their_value:.3f}"]


def calls() -> Iterator[list[str]]:
    """A call for each pair of the first 40 molecules."""
    gromlet = package()
    for name in "MUTAG", "PTC_MR":
        theirs = peer("fgw", name, 40)
        pairs = list(itertools.combinations(gromlet.read(data_folder(name))[:40], 2))
        seconds = np.median(
            [timed(partial(list, itertools.starmap(gromlet.fgw, pairs)))[0] for _ in range(5)]
        )
        each = (f"{1e6 * time / len(pairs):,.0f}" for time in (theirs["seconds"], seconds))
        yield [name, *each, f"{theirs['seconds'] / seconds:.1f}×"]


def main() -> None:
    table("One call", ["set", "POT, µs", "Gromlet, µs", "speed"], calls())
    table("One dense pair", ["points", "POT, s", "Gromlet, s", "speed", "value"], clouds())
    table("One sparse pair", ["nodes", "POT, s", "Gromlet, s", "speed", "value", "MB"], rows())
