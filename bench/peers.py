#!/usr/bin/env python3
"""What a Python user runs today, set up as an expert would, on one thread. Prints JSON.

peers.py fgw   TU_FOLDER [GRAPHS]   POT's FGW between the first GRAPHS graphs: labels, alpha 0.5
peers.py batch TU_FOLDER [GRAPHS]   the same through POT's batched solver
peers.py dense ICDM_CSV  [SHAPES]   POT's GW between the first SHAPES distance matrices
peers.py cajal ICDM_CSV  [SHAPES]   the same through CAJAL's C++
peers.py frame TU_FOLDER [GRAPHS]   FRAME as an EM loop on POT, in the paper's setting for ENZYMES
peers.py mlg   TU_FOLDER [GRAPHS]   GraKeL's MLG with its defaults: labels
peers.py dictionary TU_FOLDER [GRAPHS ATOMS SIZE]   POT's linear FGW dictionary, and its error
"""

# ruff: noqa: E402
import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import itertools
import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import logsumexp, softmax
from shapes import read_shapes

Figures = dict[str, Any]

# POT's defaults take several times as long, for values within about 0.2% of these.
STEPS = 16
EXPERT = {"symmetric": True, "max_iter": STEPS, "tol_rel": 1e-5}
# At its default limit, POT's simplex stops short of a coupling on thousands of nodes.
PIVOTS = 10**8


def read_tu(folder: str, with_labels: bool = True) -> tuple[Any, Any, Any, Any]:
    """Adjacency matrices, one-hot labels, attributes (None where absent) and classes."""
    prefix = str(next(Path(folder).glob("*_A.txt")))[: -len("A.txt")]

    def table(name: str, kind: type) -> Any:
        path = Path(f"{prefix}{name}.txt")
        return np.loadtxt(path, delimiter=",", dtype=kind, ndmin=2) if path.exists() else None

    def split(rows: Any) -> Any:
        return None if rows is None else np.split(rows, starts[1:-1])

    owner = table("graph_indicator", int)[:, 0] - 1
    starts = np.r_[0, np.cumsum(np.bincount(owner))]
    adjacency = [np.zeros((n, n)) for n in np.diff(starts)]
    for u, v in table("A", int) - 1:
        a, first = adjacency[owner[u]], starts[owner[u]]
        a[u - first, v - first] = a[v - first, u - first] = 1
    labels = table("node_labels", int) if with_labels else None
    if labels is not None:
        labels = (labels[:, :1] == np.unique(labels[:, 0])).astype(float)
    classes = table("graph_labels", int)[:, 0]
    return adjacency, split(labels), split(table("node_attributes", float)), classes


def read_as_in_paper(folder: str) -> tuple[Any, Any, Any]:
    """Adjacency matrices, attributes or else degrees scaled within each graph, and classes."""
    a, _, x, classes = read_tu(folder, with_labels=False)
    x = [f / np.abs(f).max(0).clip(1e-5) for f in x or [m.sum(1, keepdims=True) for m in a]]
    return a, x, classes


def all_pairs(count: int, distance: Callable[[int, int], float]) -> Figures:
    started = time.process_time()
    values = [float(distance(i, j)) for i, j in itertools.combinations(range(count), 2)]
    return {"seconds": time.process_time() - started, "pairs": len(values), "values": values}


def fgw(folder: str, count: int = 60) -> Figures:
    import ot

    a, x, _, _ = read_tu(folder)
    solve = partial(ot.gromov.fused_gromov_wasserstein2, alpha=0.5, numItermaxEmd=PIVOTS, **EXPERT)
    return all_pairs(count, lambda i, j: solve(ot.dist(x[i], x[j]), a[i], a[j]))


def dense(path: str, count: int = 40) -> Figures:
    import ot

    shapes = read_shapes(path)
    return all_pairs(
        count, lambda i, j: ot.gromov.gromov_wasserstein2(shapes[i], shapes[j], **EXPERT)
    )


def cajal(path: str, count: int = 40) -> Figures:
    """Its core, with what each shape needs computed beforehand and outside the time."""
    from cajal.gw_cython import GW_cell, gw_cython_core

    cells = [GW_cell(shape, np.full(len(shape), 1 / len(shape))) for shape in read_shapes(path)]
    parts = [(c.dmat, c.distribution, c.dmat_dot_dist, c.cell_constant) for c in cells]
    # CAJAL returns half the square root of the objective.
    return all_pairs(count, lambda i, j: (2 * gw_cython_core(*parts[i], *parts[j])[1]) ** 2)


def batch(folder: str, count: int = 60) -> Figures:
    """Pairs of the same two sizes form a batch, so that none is padded. It times every tenth."""
    import ot

    a, x, _, _ = read_tu(folder)
    batches = defaultdict(list)
    for pair in itertools.combinations(range(count), 2):
        i, j = sorted(pair, key=lambda graph: len(a[graph]))
        batches[len(a[i]), len(a[j])].append((i, j))
    started = time.process_time()
    misplaced: list[float] = []
    for pairs in list(batches.values())[::10]:
        left, right, costs = map(
            np.array, zip(*[(a[i], a[j], ot.dist(x[i], x[j])) for i, j in pairs], strict=True)
        )
        plans = ot.solve_gromov_batch(
            left, right, M=costs, alpha=0.5, symmetric=True, max_iter=STEPS
        ).plan
        _, rows, columns = plans.shape
        misplaced += list(
            abs(plans.sum(2) - 1 / rows).sum(1) + abs(plans.sum(1) - 1 / columns).sum(1)
        )
    seconds = time.process_time() - started
    return {"seconds": seconds, "pairs": len(misplaced), "marginal_error": np.mean(misplaced)}


def frame(folder: str, graphs: int | None = None) -> Figures:
    import ot

    rounds, size, alpha, sigma = 100, 5, 0.5, 15
    a, x, classes = read_as_in_paper(folder)
    a = a[:graphs]
    rng, count = np.random.default_rng(0), len(set(classes))
    structure: list[Any] = [(m + m.T) / 2 for m in rng.random((count, size, size))]
    features: list[Any] = [rng.choice(x[i], size) for i in rng.choice(len(a), count)]
    couplings: dict[tuple[int, int], Any] = {}
    d = np.zeros((len(a), count))
    priors = np.full(count, 1 / count)

    def couple() -> None:
        for i, k in np.ndindex(d.shape):
            couplings[i, k], log = ot.gromov.fused_gromov_wasserstein(
                ot.dist(x[i], features[k]),
                a[i],
                structure[k],
                alpha=alpha,
                G0=couplings.get((i, k)),
                log=True,
                **EXPERT | {"max_iter": 10},
            )
            d[i, k] = log["fgw_dist"]

    started = time.process_time()
    for step in range(rounds):
        couple()
        if step % 10 == 0:
            gamma = softmax(np.log(priors) - sigma * d, axis=1)
            priors = gamma.mean(0)
        for k, w in enumerate((gamma / gamma.sum(0)).T):
            structure[k] = size**2 * sum(
                w[i] * couplings[i, k].T @ a[i] @ couplings[i, k] for i in range(len(a))
            )
            features[k] = size * sum(w[i] * couplings[i, k].T @ x[i] for i in range(len(a)))
    couple()
    return {
        "seconds": time.process_time() - started,
        "atoms": count,
        "log_likelihood": logsumexp(np.log(priors) - sigma * d, axis=1).sum(),
    }


def dictionary(folder: str, count: int = 40, atoms: int = 4, size: int = 10) -> Figures:
    """The error is that of the task reconstruct: the blended atom is mapped back onto the nodes."""
    import ot

    a, x, _ = (part[:count] for part in read_as_in_paper(folder))
    started = time.process_time()
    structures, features, _ = ot.gromov.fused_gromov_wasserstein_dictionary_learning(
        a,
        x,
        atoms,
        size,
        0.5,
        learning_rate_C=0.1,
        learning_rate_Y=0.1,
        max_iter_inner=STEPS,
        random_state=0,
    )
    errors = []
    for m, f in zip(a, x, strict=True):
        _, structure, rows, coupling, _ = ot.gromov.fused_gromov_wasserstein_linear_unmixing(
            m, f, structures, features, 0.5, symmetric=True, max_iter_inner=STEPS
        )
        spread, identity = len(m) * coupling, np.eye(len(m)) / len(m)
        cost, rebuilt = ot.dist(f, spread @ rows), spread @ structure @ spread.T
        errors.append(
            ot.gromov.fused_gromov_wasserstein2(cost, m, rebuilt, alpha=0.5, G0=identity, **EXPERT)
        )
    return {"seconds": time.process_time() - started, "error": np.mean(errors)}


def mlg(folder: str, count: int | None = None) -> Figures:
    from grakel.kernels import MultiscaleLaplacian

    a, x, _, classes = read_tu(folder)
    graphs = [[m, dict(enumerate(f))] for m, f in zip(a, x, strict=True)][:count]
    started = time.process_time()
    matrix = MultiscaleLaplacian(random_state=0, normalize=True).fit_transform(graphs)
    seconds = time.process_time() - started
    return {"seconds": seconds, "matrix": matrix.tolist(), "classes": classes[:count].tolist()}


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    jobs: dict[str, Callable[..., Figures]] = {
        "fgw": fgw,
        "batch": batch,
        "dense": dense,
        "cajal": cajal,
        "frame": frame,
        "mlg": mlg,
        "dictionary": dictionary,
    }
    print(json.dumps(jobs[sys.argv[1]](sys.argv[2], *map(int, sys.argv[3:]))))
