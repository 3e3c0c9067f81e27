"""Finds in a library the graphs that are nearest to others."""

import copy
import csv
import io
from collections.abc import Iterable
from typing import Any

from gromlet import _core
from gromlet._conversion import as_graphs, for_host
from gromlet._graph import Graph
from gromlet._session import call
from gromlet._tables import table_of
from gromlet._values import Component, Features, Folders, Seed, component_of, seed_of


def _by_position(graphs: list[Graph]) -> _core.GraphList:
    copies = [copy.copy(graph) for graph in graphs]
    for graph in copies:
        graph.id = None
    return for_host(copies)


def neighbors(
    library: Iterable[Any],
    queries: Iterable[Any] | None = None,
    *,
    count: int = 5,
    method: Component = "auto",
    features: Features = None,
    random_state: Seed = 0,
    n_jobs: int | None = None,
    verbose: bool = False,
    plugins: Folders = None,
) -> Any:
    """A table of the `count` graphs of `library` nearest to each query, or to each of its own.

    Its columns are `graph` and `neighbor`, which are positions, `rank` and `distance`. It is a
    pandas DataFrame, or without pandas a dict of arrays. The other parameters are the estimators'.
    """
    listed = _by_position(as_graphs(library, features))
    asked = None if queries is None else _by_position(as_graphs(queries, features))
    spec, seed = component_of(method, {"features": features}), seed_of(random_state)
    # Any path will do for the queries, since they are handed over.
    task = component_of("neighbors", {"count": count, "queries": None if asked is None else "/"})
    _, files = call(
        lambda session: _core.run_in_memory(session, spec, task, listed, seed, asked),
        n_jobs,
        verbose,
        plugins,
    )
    rows = list(csv.DictReader(io.StringIO(files["neighbors.csv"].decode())))
    kinds = {"graph": int, "rank": int, "neighbor": int, "distance": float}
    return table_of({name: [kind(row[name]) for row in rows] for name, kind in kinds.items()})
