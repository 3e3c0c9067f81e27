"""The FRAME paper's further studies, and reconstruction beside POT's linear FGW dictionary."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from harness import Run, config_run, peer, table
from scipy.spatial.distance import pdist, squareform

GRAPHS, ATOMS, ATOM_SIZE = 40, 4, 10


def features_of(name: str) -> list[str]:
    return ["attributes" if name == "ENZYMES" else "degree", "max-abs-per-graph"]


def beside_pot() -> Iterator[list[str]]:
    method = {"use": "frame", "atoms": ATOMS, "atom_size": ATOM_SIZE, "tolerance": 0}
    for name in ("PTC_MR", "IMDB-MULTI", "ENZYMES"):
        theirs = peer("dictionary", name, GRAPHS, ATOMS, ATOM_SIZE)
        data = {"name": name, "limit": GRAPHS}
        settings = {"data": data, "features": features_of(name), "methods": {"frame": method}}
        with config_run("paper/reconstruction", settings) as ours:
            errors = [theirs["error"], ours.results[0]["metrics"]["error"]]
            times = [f"{theirs['seconds']:.0f}", f"{ours.cpu_seconds:.2f}"]
            yield [name, *(f"{error:.4f}" for error in errors), *times]


def reconstruction_errors() -> Iterator[list[str]]:
    for config in ("reconstruction", "reconstruction-ENZYMES"):
        curves: dict[tuple[str, str], list[str]] = {}
        with config_run(f"paper/{config}") as run:
            for result in run.results:
                name = result["sweep"].get("data", {"name": "ENZYMES"})["name"]
                error = f"{1000 * result['metrics']['error']:.1f}"
                curves.setdefault((name, result["method"]), []).append(error)
        for (name, method), errors in curves.items():
            if method == "by-size":
                yield [name, ", ".join(errors), ", ".join(curves[name, "by-number"])]


def training_times() -> Iterator[list[str]]:
    """Each point runs again in a process of its own, which gives its processor time."""
    for config in ("paper/timing-graphs", "paper/timing-edges", "paper/timing-atoms"):
        curves: dict[str, list[tuple[float, float]]] = {}
        with config_run(config) as run:
            for result in run.results:
                ((path, value),) = result["sweep"].items()
                alone = {path: value, "tasks.0.methods": [result["method"]]}
                with config_run(config, alone) as point:
                    curves.setdefault(path.split(".")[-1], []).append((value, point.cpu_seconds))
        for name, points in curves.items():
            values, seconds = np.array(points).T
            power = np.polyfit(np.log(values), np.log(seconds), 1)[0]
            listed = [", ".join(f"{x:g}" for x in values), ", ".join(f"{x:.2f}" for x in seconds)]
            yield [f"`{name}`", *listed, f"{power:.2f}"]


def embeddings_and_distances(run: Run) -> Iterator[tuple[float, Any, Any]]:
    """For each fit: its sigma, the posteriors, and the FGW distances of all pairs."""
    *fits, matrix = run.results
    distances = squareform(np.load(run.file(matrix, "matrix.npy")), checks=False)
    for fit in fits:
        yield fit["metrics"]["sigma"], np.load(run.file(fit, "graph_embeddings.npy")), distances


def correlations() -> Iterator[list[str]]:
    with config_run("paper/embedding-distance") as run:
        for sigma, posteriors, distances in embeddings_and_distances(run):
            gaps = (pdist(posteriors), pdist(np.log(posteriors), "cityblock"))
            found = [f"{np.corrcoef(gap, distances)[0, 1]:.3f}" for gap in gaps]
            yield [f"{sigma:g}", f"{posteriors.max(1).mean():.2f}", *found]


def bound_shares() -> Iterator[list[str]]:
    """Theorem 3.1, for q = 1: the L1 distance of log posteriors is at most 2 K sigma FGW."""
    distance = {"use": "fgw", "q": 1}
    for name in ("block models", "PTC_MR", "IMDB-MULTI", "ENZYMES"):
        settings: dict[str, Any] = {
            "methods.frame.distance": distance,
            "methods.frame.generation": "rbf",
            "methods.fgw": distance,
        }
        if name != "block models":
            settings |= {"data": {"name": name, "limit": 200}, "features": features_of(name)}
        with config_run("paper/embedding-distance", settings) as run:
            ((sigma, posteriors, distances),) = embeddings_and_distances(run)
        gaps = pdist(np.log(posteriors), "cityblock")
        bounds = 2 * posteriors.shape[1] * sigma * distances
        apart = distances > 1e-12
        holds = 100 * np.mean(gaps <= bounds + 1e-9)
        yield [name, f"{holds:.2f}", f"{np.max(gaps[apart] / bounds[apart]):.2f}"]


def main() -> None:
    header = ["set", "POT's error", "ours", "POT's seconds", "ours"]
    table("Reconstruction beside POT", header, beside_pot())
    header = ["set", "4 atoms of 5, 10, … 30 nodes", "2, 3, … 7 atoms of 10 nodes"]
    table("Reconstruction error × 1000", header, reconstruction_errors())
    table("Training time", ["swept", "values", "seconds", "fitted power"], training_times())
    header = ["σ", "mean largest posterior", "r, Euclidean on γ", "r, L1 on log γ"]
    table("Embedding distances against FGW", header, correlations())
    header = ["set", "pairs within the bound, %", "largest share of the bound"]
    table("Theorem 3.1", header, bound_shares())
