"""One FGW pair of large sparse graphs beside POT: labels, alpha 0.5."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from harness import peer, run, table

MEAN_DEGREE = 6
LABELS = 5


def write_pair(folder: Path, nodes: int) -> None:
    """Two random graphs in TU format, with labels drawn at random."""
    random = np.random.default_rng(nodes)
    edges = random.integers(nodes, size=(2, nodes * MEAN_DEGREE // 2, 2))
    edges = (edges + np.array([1, nodes + 1])[:, None, None]).reshape(-1, 2)
    edges = edges[edges[:, 0] != edges[:, 1]]
    tables = {
        "A": np.unique(np.vstack([edges, edges[:, ::-1]]), axis=0),
        "graph_indicator": np.repeat([1, 2], nodes),
        "graph_labels": np.array([0, 1]),
        "node_labels": random.integers(LABELS, size=2 * nodes),
    }
    for name, rows in tables.items():
        np.savetxt(folder / f"PAIR_{name}.txt", rows, fmt="%d", delimiter=",")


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


def main() -> None:
    table("One large pair", ["nodes", "POT, s", "Gromlet, s", "speed", "value", "MB"], rows())
