#!/usr/bin/env python3
"""Prints the processor seconds of a method's Python peer: method_peers.py METHOD TU_FOLDER GRAPHS.

The embeddings by atoms are timed on given atoms, so that both sides do the same work.
"""

import importlib
import itertools
import sys
import time
import types
from collections import Counter
from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import peers  # First, for it holds BLAS to one thread.

# isort: split
import grakel
import networkx as nx
import numpy as np
import ot
from scipy.spatial.distance import cdist
from sklearn.feature_extraction import DictVectorizer

Work = Callable[[], object]


def from_karateclub(module: str, name: str, matrices: list[Any]) -> Work:
    """Its packages import gensim and much else that these methods do not need."""
    spec = find_spec("karateclub")
    assert spec and spec.submodule_search_locations
    root = spec.submodule_search_locations[0]
    for package, folder in (("karateclub", ""), ("karateclub.graph_embedding", "graph_embedding")):
        sys.modules[package] = types.ModuleType(package)
        sys.modules[package].__path__ = [f"{root}/{folder}"]
    kind = getattr(importlib.import_module(f"karateclub.graph_embedding.{module}"), name)
    graphs = [nx.Graph(matrix) for matrix in matrices]
    return lambda: kind().fit(graphs)


def paths(matrices: list[Any], labels: list[Any]) -> None:
    bags = []
    for matrix, own in zip(matrices, labels, strict=True):
        around = [np.flatnonzero(row).tolist() for row in matrix]
        bag: Counter[tuple[int, ...]] = Counter()
        open_paths: list[Any] = [((node,), (label,)) for node, label in enumerate(own)]
        while open_paths:
            nodes, word = open_paths.pop()
            bag[min(word, word[::-1])] += 1
            if len(nodes) <= 5:
                free = (node for node in around[nodes[-1]] if node not in nodes)
                open_paths += [((*nodes, node), (*word, own[node])) for node in free]
        bags.append({str(word): count for word, count in bag.items()})
    rows = DictVectorizer().fit_transform(bags)
    (rows @ rows.T).toarray()


def wwl(graphs: list[Any]) -> None:
    rows = []
    for matrix, features in graphs:
        walk = (np.eye(len(matrix)) + matrix / matrix.sum(1, keepdims=True).clip(1)) / 2
        rows.append(np.hstack([np.linalg.matrix_power(walk, r) @ features for r in range(4)]))
    for a, b in itertools.combinations(rows, 2):
        ot.emd2(ot.unif(len(a)), ot.unif(len(b)), cdist(a, b), check_marginals=False)


def pooled(graph: Any, onto: Any) -> Any:
    cost = ot.dist(graph[1], onto[1])
    plan = len(onto[0]) * ot.gromov.fused_gromov_wasserstein(
        cost, graph[0], onto[0], **peers.EXPERT
    )
    return plan.T @ graph[0] @ plan, plan.T @ graph[1]


def gwf(graph: Any, atoms: list[Any]) -> Any:
    """Two rounds of couplings; fitting the weights, which is the smaller part, is left out."""
    barycenter = graph
    for _ in range(2):
        aligned = [pooled(atom, barycenter) for atom in atoms]
        pooled(graph, barycenter)
        barycenter = [np.mean(part, axis=0) for part in zip(*aligned, strict=True)]
    return barycenter


def work_for(method: str, folder: str, count: int) -> Work:
    matrices, one_hot, _, _ = peers.read_tu(folder)
    labels = [rows.argmax(1).tolist() for rows in one_hot[:count]]
    labelled = [[m, dict(enumerate(own))] for m, own in zip(matrices, labels, strict=False)]
    graphs = list(zip(*peers.read_as_in_paper(folder)[:2], strict=True))
    size = 40 if method == "srgw" else 24
    atoms = [(m[:size, :size].copy(), x[:size]) for m, x in graphs if len(m) >= size][:12]
    structures, features = map(np.array, zip(*atoms, strict=True))
    matrices, graphs = matrices[:count], graphs[:count]
    clubs = {
        "fgsd": ("fgsd", "FGSD"),
        "ldp": ("ldp", "LDP"),
        "feather": ("feathergraph", "FeatherGraph"),
    }
    if method in clubs:
        return from_karateclub(*clubs[method], matrices)
    unmix = ot.gromov.fused_gromov_wasserstein_linear_unmixing
    semi_relaxed = ot.gromov.semirelaxed_fused_gromov_wasserstein
    works: dict[str, Work] = {
        "wl-oa": lambda: grakel.WeisfeilerLehmanOptimalAssignment().fit_transform(labelled),
        "paths": lambda: paths(matrices, labels),
        "random-walk": lambda: grakel.RandomWalkLabeled().fit_transform(labelled),
        "pyramid-match": lambda: grakel.PyramidMatch().fit_transform(labelled),
        "wwl": lambda: wwl(graphs),
        "linear-fgw": lambda: [pooled(graph, atoms[0]) for graph in graphs],
        "gdl": lambda: [
            unmix(
                m,
                x,
                structures,
                features,
                0.5,
                tol_outer=1e-3,
                max_iter_outer=10,
                max_iter_inner=peers.STEPS,
            )
            for m, x in graphs
        ],
        "srgw": lambda: [
            semi_relaxed(ot.dist(x, features[0]), m, structures[0], **peers.EXPERT)
            for m, x in graphs
        ],
        "gwf": lambda: [gwf(graph, atoms[:8]) for graph in graphs],
    }
    return works[method]


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    work = work_for(sys.argv[1], sys.argv[2], int(sys.argv[3]))
    started = time.process_time()
    work()
    print(time.process_time() - started)
