"""Matches the nodes of two networks one to one."""

import copy
import csv
import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gromlet import _core
from gromlet._conversion import as_graphs, for_host
from gromlet._graph import Graph
from gromlet._session import call
from gromlet._tables import table_of
from gromlet._values import Features, Floats, Folders, Seed, component_of, seed_of


@dataclass(frozen=True, eq=False)
class Alignment:
    """`matching` has, for each node of the first graph, its partner's position in the second, or
    -1 for none; `confidence` runs beside it. `pairs` is a table of the same by the nodes' ids:
    `first_node`, `second_node` and `confidence`. `edges_conserved` is the share of the edges that
    both graphs have, among those of the graph with fewer.
    """

    matching: NDArray[np.int64]
    confidence: Floats
    pairs: Any
    edges_conserved: float


def _ids_of(graph: Graph) -> list[Any]:
    return list(graph.node_ids or range(graph.nodes))


def _positions(ids: Iterable[Any], graph: Graph, name: str) -> list[int]:
    places = {str(id): place for place, id in enumerate(_ids_of(graph))}
    try:
        return [places[str(id)] for id in ids]
    except KeyError as error:
        raise ValueError(f"known: the {name} graph has no node {error}") from None


def align(
    first: Any,
    second: Any,
    *,
    known: Mapping[Any, Any] | Iterable[tuple[Any, Any]] = (),
    features: Features = None,
    feature_weight: float | None = None,
    edge_labels: bool = False,
    starts: int | None = None,
    random_state: Seed = 0,
    n_jobs: int | None = None,
    verbose: bool = False,
    plugins: Folders = None,
) -> Alignment:
    """Gives each node of the smaller graph a partner in the larger, conserving the most edges.

    Parameters
    ----------
    first, second : graphs, in any form that `as_graph` takes
    known : pairs of nodes that must match, or a dict
        By their ids, or in a graph without ids by their positions.
    edge_labels : default=False
        Whether edges should keep their labels too.
    feature_weight, starts
        As for the task `align`.
    features, random_state, n_jobs, verbose, plugins
        As for the estimators.
    """
    graphs = as_graphs([first, second], features)
    pairs = list(known.items() if isinstance(known, Mapping) else known)
    if any(isinstance(pair, str) or len(pair) != 2 for pair in pairs):
        raise ValueError("known must be a dict, or pairs of nodes such as [(0, 3), (1, 5)]")
    rows = _positions((pair[0] for pair in pairs), graphs[0], "first")
    columns = _positions((pair[1] for pair in pairs), graphs[1], "second")
    numbered = [copy.copy(graph) for graph in graphs]
    for graph, name in zip(numbered, ["first", "second"], strict=True):
        graph.id, graph.node_ids = name, None
    method = component_of("fgw", {"features": features, "edge_labels": edge_labels})
    settings = {"feature_weight": feature_weight, "starts": starts}
    task = component_of("align", settings | {"known": list(zip(rows, columns, strict=True))})
    listed, seed = for_host(numbered), seed_of(random_state)
    metrics, files = call(
        lambda session: _core.run_in_memory(session, method, task, listed, seed),
        n_jobs,
        verbose,
        plugins,
    )
    matching, confidence = np.full(graphs[0].nodes, -1), np.zeros(graphs[0].nodes)
    for row in csv.DictReader(io.StringIO(files["alignment.csv"].decode())):
        matching[int(row["first_node"])] = int(row["second_node"])
        confidence[int(row["first_node"])] = float(row["confidence"])
    matched = np.flatnonzero(matching >= 0)
    left, right = map(_ids_of, graphs)
    table = {
        "first_node": [left[node] for node in matched],
        "second_node": [right[node] for node in matching[matched]],
        "confidence": confidence[matched].tolist(),
    }
    return Alignment(matching, confidence, table_of(table), metrics["edges_conserved"])
