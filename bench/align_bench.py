"""`align` beside graduated assignment in NumPy, on networks whose true matching is known."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
from harness import data_folder, package, run_pipeline, table, timed
from scipy.optimize import linear_sum_assignment

SHUFFLES = 3
BANDS = {"under 0.3": 0.3, "0.3 to 0.6": 0.6, "0.6 to 0.8": 0.8, "0.8 or more": np.inf}
PAIRS = {
    "yeast, 5% more edges": ("yeast0_Y2H1", "yeast5_Y2H1"),
    "yeast, 25% more edges": ("yeast0_Y2H1", "yeast25_Y2H1"),
    "high school, 80% of the edges": tuple(
        f"contacts-prox-high-school-2013_{share}" for share in (100, 80)
    ),
}


def graduated_assignment(first: Any, second: Any) -> Any:
    """Gold and Rangarajan's method on sparse matrices: 60 steps up to β = 6, of 20 sweeps each."""
    soft = np.ones(first.shape) / first.shape[0]
    for step in range(1, 61):
        scores = step / 10 * (first @ soft @ second)
        for axis in 1, 0:
            scores -= scores.max(axis, keepdims=True)
        weights, columns = np.exp(scores.clip(-200)), np.ones(len(soft))
        for _ in range(20):
            by_row = 1 / (weights @ columns)
            columns = 1 / (by_row @ weights)
        soft = 0.5 * (soft + by_row[:, None] * weights * columns)
    return linear_sum_assignment(-soft)[1]


def real_rows(verdicts: list[Any]) -> Iterator[list[str]]:
    """`verdicts` gains each node's confidence, and whether its partner is right."""
    gromlet = package()
    for label, names in PAIRS.items():
        lists = [np.loadtxt(data_folder("align") / f"{name}.txt", dtype=int) for name in names]
        nodes = int(np.vstack(lists).max()) + 1
        figures = []
        for seed in range(SHUFFLES):
            truth = np.random.default_rng(seed).permutation(nodes)
            pair = [gromlet.Graph.from_edges(nodes, each) for each in (lists[0], truth[lists[1]])]
            ours, found = timed(partial(gromlet.align, *pair))
            theirs, matching = timed(partial(graduated_assignment, *(g.adjacency for g in pair)))
            verdicts.extend(zip(found.confidence, found.matching == truth, strict=True))
            figures.append(
                [(matching == truth).mean(), (found.matching == truth).mean(), theirs, ours]
            )
        their_share, share, theirs, ours = np.mean(figures, 0)
        times = [f"{theirs:.2f}", f"{ours:.2f}", f"{theirs / ours:.1f}×"]
        yield [label, f"{nodes:,}", f"{their_share:.1%}", f"{share:.1%}", *times]


def confidence_rows(verdicts: list[Any]) -> Iterator[list[str]]:
    confidence, right = np.array(verdicts).T
    bands = np.digitize(confidence, list(BANDS.values()))
    for band, label in enumerate(BANDS):
        yield [label, f"{(bands == band).sum():,}", f"{right[bands == band].mean():.0%}"]


def large_rows() -> Iterator[list[str]]:
    """Preferential attachment, and a shuffled copy without 5% of the edges; on two threads."""
    nodes, random = 10_000, np.random.default_rng(0)
    edges, truth = np.array(nx.barabasi_albert_graph(nodes, 4, 0).edges), random.permutation(nodes)
    copy = truth[random.permutation(edges)[: len(edges) * 95 // 100]]
    with tempfile.TemporaryDirectory() as folder:
        for name, rows in ("a", edges), ("b", copy):
            np.savetxt(Path(folder, f"{name}.txt"), rows, fmt="%d")
        pipeline = {"data": {"path": folder}, "methods": {"m": "fgw"}, "tasks": ["align"]}
        with run_pipeline(pipeline, threads=2) as ours:
            file = ours.file(ours.results[0], "alignment.csv")
            first, second = np.loadtxt(file, int, delimiter=",", skiprows=1, usecols=(2, 3)).T
    share = (truth[first] == second).sum() / nodes
    yield [f"{nodes:,}", f"{share:.1%}", f"{ours.seconds:.0f}", f"{ours.megabytes:,.0f}"]


def main() -> None:
    header = ["networks", "nodes", "NumPy: right", "Gromlet: right", "NumPy, s", "Gromlet, s"]
    verdicts: list[Any] = []
    table("Alignment", [*header, "speed"], real_rows(verdicts))
    table("Its confidence", ["confidence", "nodes", "right"], confidence_rows(verdicts))
    table("A large alignment", ["nodes", "right", "seconds", "MB"], large_rows())
