"""Trains template graphs as a layer of a classifier (Vincent-Cuaz and others, 2022).

A graph's row is its FGW distances to the templates. This times the same training on POT.
"""

import time
from collections.abc import Callable
from typing import Any

import ot
import torch

import gromlet

Graphs = list[tuple[Any, Any]]  # Structures and features.


def on_gromlet(graphs: Graphs, templates: Graphs) -> Any:
    return gromlet.pairwise(graphs, templates)


def on_pot(graphs: Graphs, templates: Graphs) -> Any:
    solve = ot.gromov.fused_gromov_wasserstein2
    values = [
        solve(ot.dist(x, y), a, b, symmetric=True, max_iter=16, tol_rel=1e-5)
        for a, x in graphs
        for b, y in templates
    ]
    return torch.stack(values).reshape(len(graphs), len(templates))


def train(distances: Callable[[Graphs, Graphs], Any], graphs: Graphs, classes: Any) -> float:
    """Learns from the first half of the graphs, and returns the accuracy on the second."""
    torch.manual_seed(0)
    half = len(graphs) // 2
    links, rows = (torch.rand(4, 6, width, requires_grad=True) for width in (6, 1))
    head = torch.nn.Sequential(torch.nn.BatchNorm1d(4, momentum=1), torch.nn.Linear(4, 3))
    optimizer = torch.optim.Adam([links, rows, *head.parameters()], lr=0.1)

    def scores(batch: Graphs) -> Any:
        return head(distances(batch, list(zip((links + links.mT) / 2, rows, strict=True))))

    for _ in range(30):
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(scores(graphs[:half]), classes[:half]).backward()
        optimizer.step()
    return float((scores(graphs[half:]).argmax(1) == classes[half:]).float().mean())


def main() -> None:
    torch.set_num_threads(1)
    data = gromlet.read({"use": "sbm", "graphs": 120, "blocks": [1, 2, 3], "nodes": [15, 30]})
    structures = [torch.tensor(graph.adjacency.toarray(), dtype=torch.float32) for graph in data]
    graphs = [(each, each.mean(1, keepdim=True)) for each in structures]
    for name, distances in ("Gromlet", on_gromlet), ("POT", on_pot):
        started = time.perf_counter()
        accuracy = train(distances, graphs, torch.tensor(data.classes) - 1)
        print(f"{name}: accuracy {accuracy:.2f} in {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    main()
